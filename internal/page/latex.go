package page

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter/tw"
)

// LaTeX returns the page's tables as floats that need no package but booktabs.
func (p *Page) LaTeX() []byte {
	var b strings.Builder
	b.WriteString("% \\input this file after \\usepackage{booktabs}.\n")
	for _, t := range p.tables {
		var header []string
		var columns string
		for _, c := range t.Columns {
			header, columns = append(header, c.name), columns+map[tw.Align]string{tw.AlignLeft: "l", tw.AlignRight: "r"}[c.align]
		}
		row := func(cells []string) {
			texts := make([]string, len(cells))
			for i, cell := range cells {
				texts[i] = tex(cell)
			}
			b.WriteString(strings.Join(texts, " & ") + " \\\\\n")
		}
		fmt.Fprintf(&b, "\n\\begin{table}[htbp]\n\\caption{%s}\n\\smallskip\\scriptsize\\setlength{\\tabcolsep}{3pt}\n", tex(numbered.ReplaceAllString(t.Title, "")))
		fmt.Fprintf(&b, "\\makebox[\\linewidth]{\\begin{tabular}{@{}%s@{}}\n\\toprule\n", columns)
		row(header)
		for i, cells := range t.Rows {
			if i == 0 || len(cells) == 1 { // a lone cell heads the rows below
				b.WriteString("\\midrule\n")
			}
			row(cells)
		}
		fmt.Fprintf(&b, "\\bottomrule\n\\end{tabular}}\n\n\\smallskip\n%s\n\\end{table}\n", tex(strings.Join(t.Notes, " ")))
	}
	return []byte(b.String())
}

// numbered is the start of a title that LaTeX will supply itself.
var numbered = regexp.MustCompile(`^(Table|Figures?) [^:]*: `)

var texSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '[': "{[}", '*': "{*}", '<': "$<$", '>': "$>$", '|': "$|$",
	'–': "--", '†': `$^\dagger$`, '‡': `$^\ddagger$`, '§': `$^\mathsection$`, '●': `$\bullet$`, '○': `$\circ$`, '▲': `$\uparrow$`, '▼': `$\downarrow$`,
	'≈': `$\approx$`, '×': `$\times$`, '·': `$\cdot$`, 'γ': `$\gamma$`, 'λ': `$\lambda$`, '₁': `$_1$`, '₂': `$_2$`,
}

// tex keeps text from being read as LaTeX. A letter that pdfLaTeX may lack is spelt out.
func tex(text string) string {
	var b strings.Builder
	var last rune
	for _, r := range oneLine(text) {
		switch {
		case texSymbols[r] != "":
			b.WriteString(texSymbols[r])
		case strings.ContainsRune("#$%&_{}", r):
			b.WriteString(`\` + string(r))
		case r == '-' && last == '-': // or they would join into a dash
			b.WriteString("{}-")
		case r > unicode.MaxASCII:
			fmt.Fprintf(&b, "%U", r)
		default:
			b.WriteRune(r)
		}
		last = r
	}
	return b.String()
}
