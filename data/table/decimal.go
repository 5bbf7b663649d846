package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// powersOf5 holds those that fit in 63 bits.
var powersOf5 = func() (p [28]uint64) {
	p[0] = 1
	for k := 1; k < len(p); k++ {
		p[k] = 5 * p[k-1]
	}
	return p
}()

// scanDecimal reads a number such as -1.5e3 from text[start:], rounded exactly
// as strconv rounds it, and returns where it ends: at start, if there is no
// finite number. It finds the end of a cell and its value in one pass, which is
// most of the time that reading takes. A mark of -1 allows no fraction.
func scanDecimal(text []byte, start, mark int) (v float64, end int) {
	i, sign := start, uint64(0)
	if i < len(text) {
		// Arithmetic, because a sign is as hard to predict as a coin.
		minus, plus := isByte(text[i], '-'), isByte(text[i], '+')
		i, sign = i+int(minus|plus), minus<<63
	}
	first := i
	var m uint64
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		m = 10*m + uint64(text[i]-'0')
	}
	digits, exponent := i-first, 0
	if i < len(text) && int(text[i]) == mark {
		i++
		point := i
		m, i = scanDigits(text, i, m)
		digits, exponent = digits+i-point, point-i
	}
	if digits == 0 {
		return 0, start
	}
	if digits > 19 { // Leading zeros cannot overflow m.
		for j := first; j < i && (text[j] == '0' || int(text[j]) == mark); j++ {
			digits -= int(isByte(text[j], '0'))
		}
	}
	if i < len(text) && text[i]|0x20 == 'e' {
		var e int
		e, i = scanExponent(text, i)
		exponent += e
	}
	if digits > 19 || exponent > 0 || -exponent >= len(powersOf5) {
		v, err := strconv.ParseFloat(string(bytes.Replace(text[start:i], []byte{','}, []byte{'.'}, 1)), 64)
		if err != nil {
			return 0, start
		}
		return v, i
	}
	return math.Float64frombits(math.Float64bits(divide(m, -exponent)) | sign), i
}

func isByte(c, want byte) uint64 { return (uint64(c^want) - 1) >> 63 }

// scanDigits appends the digits at text[i:] to m, up to eight at a time.
func scanDigits(text []byte, i int, m uint64) (uint64, int) {
	for i+8 <= len(text) {
		w := binary.LittleEndian.Uint64(text[i:]) ^ 0x3030303030303030
		n := bits.TrailingZeros64((w|(w+0x0606060606060606))&0xf0f0f0f0f0f0f0f0) / 8
		w <<= 64 - 8*uint(n)
		w = (10*w + w>>8) & 0x00ff00ff00ff00ff
		w = (100*w + w>>16) & 0x0000ffff0000ffff
		w = (10000*w + w>>32) & 0xffffffff
		if m, i = m*powersOf5[n]<<n+w, i+n; n < 8 {
			return m, i
		}
	}
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		m = 10*m + uint64(text[i]-'0')
	}
	return m, i
}

// scanExponent reads what follows the e at text[at], if that is an exponent.
func scanExponent(text []byte, at int) (e, end int) {
	i, sign := at+1, 1
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		i, sign = i+1, 1-2*int(isByte(text[i], '-'))
	}
	for end = at; i < len(text) && text[i]-'0' <= 9; i++ {
		e, end = min(10*e+int(text[i]-'0'), 1e8), i+1
	}
	return sign * e, end
}

// divide returns m/10^k, correctly rounded.
func divide(m uint64, k int) float64 {
	if m == 0 {
		return 0
	}
	five := powersOf5[k]
	if m < 1<<53 && five < 1<<53 { // Both are exact as floats, so there is one rounding.
		return float64(int64(m)) / float64(int64(five)) * powerOf2(-k)
	}
	// Take at least 61 bits of the quotient. A remainder sets the lowest, which
	// is all that rounding to 53 needs to know of it.
	a, b := bits.LeadingZeros64(m), bits.LeadingZeros64(five)
	m <<= a
	q, remainder := bits.Div64(m>>2, m<<62, five<<b)
	return float64(int64(q|min(remainder, 1))) * powerOf2(b-a-62-k)
}

func powerOf2(e int) float64 { return math.Float64frombits(uint64(1023+e) << 52) }

// plainNumber reads a cell that holds a number and nothing else.
func plainNumber(cell []byte, mark int) (float64, bool) {
	v, end := scanDecimal(cell, 0, mark)
	return v, end > 0 && end == len(cell)
}
