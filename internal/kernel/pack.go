package kernel

// pack lays src out for the tile routine: panel after panel of the given
// width, each row-major, the last one padded with zeros.
func pack[F Float](dst []F, src Matrix[F], width int) {
	size := src.Rows * width
	whole := 0
	if src.rowMajor() && src.Cols >= width {
		// Row by row, so that memory is read in long runs.
		whole = src.Cols / width
		for p := range src.Rows {
			routinesOf[F]().spread(dst[p*width:], size, src.Row(p), whole, width, 4*src.RowStride)
		}
	}
	for j := whole * width; j < src.Cols; j += width {
		panel, cols := Shape(dst[j*src.Rows:], src.Rows, width), min(width, src.Cols-j)
		if cols < width {
			clear(panel.Data)
		}
		panel.ColRange(0, cols).Copy(src.ColRange(j, j+cols))
	}
}

// transpose sets dst to the transpose of src. Both are row-major.
func transpose[F Float](dst, src Matrix[F]) {
	const run = 384 // rows of dst that stay in cache while they fill
	rows, cols := src.Rows&^3, src.Cols&^3
	for j := 0; j < cols; j += run {
		for i := 0; i < rows; i += 4 {
			routinesOf[F]().transpose4(dst.Data[j*dst.RowStride+i:], dst.RowStride,
				src.Data[i*src.RowStride+j:], src.RowStride, min(run, cols-j))
		}
	}
	for i := range src.Rows {
		from := cols
		if i >= rows {
			from = 0
		}
		for j := from; j < src.Cols; j++ {
			dst.Data[j*dst.RowStride+i] = src.Data[i*src.RowStride+j]
		}
	}
}

// Mirror copies the upper triangle of a square matrix onto the lower.
func (t Team) Mirror(m Mat) {
	t.Worth(8*float64(m.Rows*m.Rows)).Chunks(m.Rows, 32, func(lo, hi int) {
		m.View(lo, 0, hi-lo, lo).Copy(m.View(0, lo, lo, hi-lo).T())
		for i := lo; i < hi; i++ {
			for j := lo; j < i; j++ {
				m.Set(i, j, m.At(j, i))
			}
		}
	})
}
