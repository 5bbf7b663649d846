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
		text, err := f.nextText("%")
		m, keyword := arffAttribute.FindStringSubmatch(text), strings.ToLower(text)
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
			return f.errorf(f.line, "%s is not an ARFF attribute that is numeric, nominal, a string or a date", quote(text))
		}
	}
}

// nextText returns the next line that is neither blank nor starts with the mark of a comment.
func (f *file) nextText(mark string) (string, error) {
	for {
		line, err := f.nextLine()
		if text := trim(string(line)); err != nil || text != "" && !strings.HasPrefix(text, mark) {
			return text, err
		}
	}
}

func (f *file) arffRow(unstated []string) (row, error) {
	text, err := f.nextText("%")
	r := row{line: f.line}
	text, sparse := strings.CutPrefix(text, "{")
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
