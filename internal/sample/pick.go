package sample

// Pick returns the listed elements, or all if the list is nil.
func Pick[T any](all []T, rows []int) []T {
	if rows == nil {
		return all
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = all[row]
	}
	return picked
}
