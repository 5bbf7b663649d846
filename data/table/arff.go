package table

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const arffQuoted = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`

var (
	arffStart     = regexp.MustCompile(`^(\s*%.*\n)*\s*(?i:@relation|@attribute)\s`)
	arffAttribute = regexp.MustCompile(`^(?i:@attribute)\s+(` + arffQuoted + `|[^\s{]+)\s*(?:\{\s*(` + arffQuoted + `|[^,}]*)|(?i:numeric|real|integer|string|date)\b)`)
	arffCell      = regexp.MustCompile(`^\s*((?:\d+\s+)?(?:` + arffQuoted + `)|[^,%]*)\s*(,|%.*|$)`)
	arffEscapes   = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\\`, `\`, `\'`, `'`, `\"`, `"`, `\%`, `%`)
)

// readAttributes reads ARFF's header, up to @data.
func (f *file) readAttributes() error {
	var unstated []string // what a sparse row leaves out: 0, or the first category
	for {
		r, err := f.nextARFF()
		m, keyword := arffAttribute.FindStringSubmatch(r.text), strings.ToLower(r.text)
		switch {
		case errors.Is(err, io.EOF):
			return f.errorf(0, "the ARFF file has no @data line")
		case err != nil:
			return err
		case m != nil:
			name, first := arffText(m[1]), arffText(m[2])
			if f.names, f.nominal = append(f.names, name), append(f.nominal, first != ""); first == "" {
				first = "0"
			}
			unstated = append(unstated, first)
		case strings.HasPrefix(keyword, "@data") && f.names != nil:
			f.read = func() (row, error) { return f.arffRow(unstated) }
			return nil
		case !strings.HasPrefix(keyword, "@relation"):
			return f.errorf(r.line, "%s is not an ARFF attribute that is numeric, nominal, a string or a date", quote(r.text))
		}
	}
}

// nextARFF returns the next line that is neither blank nor a comment.
func (f *file) nextARFF() (row, error) {
	for {
		line, err := f.nextLine()
		if line = trim(line); err != nil || line != "" && line[0] != '%' {
			return row{line: f.line, text: line}, err
		}
	}
}

func (f *file) arffRow(unstated []string) (row, error) {
	r, err := f.nextARFF()
	text, sparse := strings.CutPrefix(r.text, "{")
	if end := strings.LastIndexByte(text, '}'); sparse && end >= 0 {
		text = text[:end]
	}
	if r.cells = splitARFF(text); !sparse {
		r.cells = mapped(r.cells, arffText)
		return r, err
	}
	pairs := r.filled()
	r.cells = slices.Clone(unstated)
	for _, pair := range pairs {
		index, value, _ := strings.Cut(strings.Replace(trim(pair), "\t", " ", 1), " ")
		j, err := strconv.Atoi(index)
		if err != nil || j < 0 || j >= len(unstated) {
			return r, f.errorf(r.line, "%s is not an index from 0 to %d and a value", quote(pair), len(unstated)-1)
		}
		r.cells[j] = arffText(value)
	}
	return r, nil
}

// splitARFF splits at the commas outside quotes, up to a comment.
func splitARFF(text string) (cells []string) {
	if !strings.ContainsAny(text, `'"%`) {
		return strings.Split(text, ",")
	}
	for {
		m := arffCell.FindStringSubmatch(text)
		if cells, text = append(cells, m[1]), text[len(m[0]):]; m[2] != "," {
			return cells
		}
	}
}

func arffText(cell string) string {
	cell = trim(cell)
	if n := len(cell); n > 1 && cell[0] == cell[n-1] && (cell[0] == '\'' || cell[0] == '"') {
		return trim(arffEscapes.Replace(cell[1 : n-1]))
	}
	return cell
}
