package sample

// Others lists, in order, the rows out of m that are not held out.
func Others(m int, heldOut []int) []int {
	held := make([]bool, m)
	for _, row := range heldOut {
		held[row] = true
	}
	rest := make([]int, 0, max(0, m-len(heldOut)))
	for row, out := range held {
		if !out {
			rest = append(rest, row)
		}
	}
	return rest
}
