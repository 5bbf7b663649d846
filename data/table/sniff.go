package table

import "bytes"

// sniffDelimiter picks the delimiter that gives most rows the same width, and
// leaves fewest cells with another delimiter in them. So 1,5;2,5 has two cells.
func sniffDelimiter(head []byte) delimiter {
	const candidates = "\t;|, "
	if long := 1 << 16; len(head) > long { // A few long rows say as much as many.
		for lines := 0; long < len(head) && lines < 8; lines++ {
			long += bytes.IndexByte(head[long:], '\n') + 1
		}
		head = head[:long]
	}
	best, bestScore := delimiter(','), 0.0
	for _, d := range []delimiter(candidates) {
		if bytes.IndexByte(head, byte(d)) < 0 {
			continue
		}
		rows := d.sample(head)
		width, share := usualWidth(rows)
		if width < 2 {
			continue
		}
		cells, clean := 0, 0
		for _, r := range rows {
			for _, c := range r.cells {
				if len(r.cells) == width {
					cells++
					if !bytes.ContainsAny(c, candidates[:4]) || isNumber(c) || bytes.IndexByte(c, byte(d)) >= 0 {
						clean++
					}
				}
			}
		}
		score := share + 0.5*float64(clean)/float64(cells)
		if d == ' ' { // Spaces are in titles, names and dates too.
			score -= 0.45
		}
		if score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// usualWidth is the commonest number of cells, and the share of rows with it.
// Later rows weigh more, as titles come first.
func usualWidth(rows []record) (width int, share float64) {
	weights, total := map[int]float64{}, 0.0
	for i, r := range rows {
		weight := float64(min(i+2, maxTitleRows))
		if r.text[0] == '#' || len(r.cells) == 1 {
			weight /= 4
		}
		n := len(r.cells)
		weights[n] += weight
		if total += weight; weights[n] >= weights[width] {
			width = n
		}
	}
	return width, weights[width] / total
}

// sniffDecimal lets the pending rows vote on the decimal mark. Only a cell with
// one reading has a vote: 1.5 and 1.234,5 do, and 1,234 does not.
func (f *file) sniffDecimal() {
	if f.mark != 0 {
		return
	}
	const enough = 2000
	points, commas, likelyPoints := 0, 0, 0
	for r := range f.delimiter.all(f.head()) {
		if points+commas >= enough {
			break
		}
		if r.comment(len(f.modes)) || !r.fits(len(f.modes)) {
			continue
		}
		for j, cell := range r.cells[:len(f.modes)] {
			if f.modes[j] == skipped || !bytes.ContainsAny(cell, ".,") {
				continue
			}
			_, isPoint := parseMarked(cell, '.')
			comma, isComma := parseMarked(cell, ',')
			switch {
			case isPoint && !isComma:
				points++
			case isComma && !isPoint:
				commas++
			case isComma && comma.grouped && !f.semicolons:
				likelyPoints++
			}
		}
	}
	// A few commas among many cells like 1.234 are more likely slips.
	if commas > points && 4*commas > likelyPoints {
		f.mark = ','
	} else if points+commas > 0 {
		f.mark = '.'
	}
}
