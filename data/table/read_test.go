package table

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/mat"

	"github.com/annet/annet/internal/memory"
)

// flag spells a setting much as the command does.
func flag(s Setting) string {
	return strings.TrimSpace("--" + strings.ToLower(s.Option) + " " + s.Value)
}

func read(t testing.TB, text string, o Options) *Table {
	t.Helper()
	o.Spell = flag
	table, err := Read(strings.NewReader(text), "f", o)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func encodeAll(t testing.TB, table *Table) (*Schema, *mat.Dense) {
	t.Helper()
	s, err := table.SchemaFrom(nil)
	if err != nil {
		t.Fatal(err)
	}
	x, _, err := table.Encode(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s, x
}

// show writes a table as "features -> label: inputs label; inputs label".
func show(t testing.TB, table *Table) string {
	t.Helper()
	s, x := encodeAll(t, table)
	var rows []string
	for i := range table.Len() {
		if table.Task == Regression {
			rows = append(rows, fmt.Sprint(x.RawRowView(i), table.Targets[i]))
		} else {
			rows = append(rows, fmt.Sprintf("%v %q", x.RawRowView(i), table.Classes[table.Labels[i]]))
		}
	}
	return fmt.Sprintf("%s -> %s: %s", strings.Join(s.Features(), ","), table.Label, strings.Join(rows, "; "))
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	fmt.Fprint(w, text)
	if err := w.Close(); err != nil {
		panic(err)
	}
	return b.String()
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// lines makes a file of a header and n rows.
func lines(header string, n int, row func(i int) string) string {
	var b strings.Builder
	b.WriteString(header)
	for i := range n {
		b.WriteString(row(i) + "\n")
	}
	return b.String()
}

const (
	plainBody = "1.5,20,red,a\n-2.25,1300,blue,b\n3,5,red,a\n"
	plain     = "x,n,colour,y\n" + plainBody
)

// spellings all hold the same table as plain.
func spellings() map[string]string {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
	return map[string]string{
		"plain":              plain,
		"gzip":               gzipped(plain),
		"BOM":                "\ufeff" + plain,
		"UTF-16":             utf16,
		"CRLF":               swap("\n", "\r\n"),
		"CR":                 swap("\n", "\r"),
		"no last line end":   strings.TrimSpace(plain),
		"tabs":               swap(",", "\t"),
		"bars":               swap(",", " | "),
		"aligned":            swap(",", "   ", "\n", " \n  "),
		"semicolons":         swap(",", ";"),
		"decimal commas":     swap(",", ";", ".", ","),
		"quoted commas":      swap("1.5", `"1,5"`, "-2.25", `"-2,25"`),
		"thousands":          swap("1300", `"1,300"`),
		"thousands points":   swap(",", ";", ".", ",", "1300", "1.300"),
		"thousands spaces":   swap(",", ";", ".", ",", "1300", "1\u00a0300,0"),
		"currency":           swap("1.5", "$1.50", "-2.25", "-$2.25"),
		"minus sign":         swap("-", "\u2212"),
		"exponents":          swap("1300", "1.3E+03", "1.5", "15e-1"),
		"quotes":             `"` + strings.TrimSuffix(swap(",", `","`, "\n", "\"\n\""), `"`),
		"padding":            swap(",", " ,\t", "red", "\u00a0red"),
		"blank rows":         "\n" + swap("a\n", "a\n\n  \n,,,\n"),
		"trailing delimiter": swap("\n", ",\n"),
		"trailing on rows":   swap("a\n", "a,\n", "b\n", "b,\n"),
		"trailing on header": swap("y\n", "y,\n"),
		"trailing on one":    swap("b\n", "b,,\n"),
		"sep line":           "sep=;\n" + swap(",", ";"),
		"title":              "Results of May, 2024\n\n" + plain,
		"wide title":         "Results,May,2024,final\n" + plain,
		"wide details":       "Exported,2024-05-01,rows,3\n" + plain,
		"padded title":       "Results,,,\n,,,\n" + plain,
		"details":            "Report\nExported:,2024-05-01,,\nRows:,3,,\n" + plain,
		"groups":             "Size,,Looks,\n" + plain,
		"comments":           "# one, two, three, four\n#five\n" + swap("b\n", "b\n# six\n"),
		"NumPy header":       "# made by a script\n# " + plain,
		"footer":             plain + "\nSource: a survey\n(3 rows)\n",
		"fence":              "```csv\n" + plain + "```\n",
		"Markdown":           "| x | n | colour | y |\n|---|--:|---|---|\n| 1.5 | 20 | red | a |\n| -2.25 | 1300 | blue | b |\n| 3 | 5 | red | a |\n",
		"dashes":             swap("y\n", "y\n-,-,,\n"),
		"long preamble":      strings.Repeat("# note\n\n", 500) + plain,
		"ARFF": "% a remark\n@RELATION t\n@attribute x REAL\n@attribute 'n' integer\n@attribute colour { red, 'blue' }\n@attribute y{a,b}\n\n@DATA\n" +
			"1.5, 20, 'red', a % why\n%\n-2.25,1300,\"blue\",b\n{0 3, 1 5}\n",
		"workbook": workbook(sheet{"Notes", [][]any{{"Made in May"}}}, sheet{"Data", [][]any{
			{nil, "Results"}, {}, {nil, "x", "n", "colour", "y"}, {nil, styled{1.5, "0"}, 20, "red", "a"},
			{nil, styled{-2.25, "0.0;(0.0)"}, styled{1300, `#,##0 "days"`}, "blue", "b"}, {nil, 3, "5", "red", "a"},
		}}),
		"two files":    swap("b\n", "b\nx,n,colour,y\n"),
		"pandas index": ",x,n,colour,y\n0,1.5,20,red,a\n1,-2.25,1300,blue,b\n2,3,5,red,a\n",
		"R row names":  "\"x\" \"n\" \"colour\" \"y\"\n\"1\" 1.5 20 \"red\" \"a\"\n\"2\" -2.25 1300 \"blue\" \"b\"\n\"3\" 3 5 \"red\" \"a\"\n",
	}
}

func TestSpellingsGiveOneTable(t *testing.T) {
	const want = `x,n,colour=blue,colour=red -> y: [1.5 20 0 1] "a"; [-2.25 1300 1 0] "b"; [3 5 0 1] "a"`
	for name, text := range spellings() {
		t.Run(name, func(t *testing.T) {
			table, err := Read(iotest.OneByteReader(strings.NewReader(text)), "f", Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := show(t, table); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

var readCases = []struct {
	name, text string
	options    Options
	want, note string
}{
	{name: "no header", text: "1,2,a\n3,5,b\n", want: `column 1,column 2 -> column 3: [1 2] "a"; [3 5] "b"`, note: "no header"},
	{name: "title, no header", text: "Trial\n1,2,a\n3,5,b\n", want: `[1 2] "a"; [3 5] "b"`, note: `"Trial"`},
	{name: "padded title, no header", text: "Trial,,\n1,2,a\n3,5,b\n", want: `[1 2] "a"; [3 5] "b"`, note: `"Trial,,"`},
	{name: "last column empty", text: "1,a,\n3,b,\n", want: `[1] "a"; [3] "b"`, note: "end in a delimiter"},
	{name: "commas, no header", text: "1,5;2,5;1,5\n3,5;4,5;7,5\n", want: "[1.5 2.5] 1.5; [3.5 4.5] 7.5", note: "comma"},
	{name: "bars in cells", text: "1,a|b,p\n2,c|d,q\n", want: `[1 1 0] "p"; [2 0 1] "q"`},
	{name: "toy rows", text: "1,2,3\n4,5,6\n7,8,9\n", want: "[1 2] 3; [4 5] 6; [7 8] 9"},
	{name: "origin first", text: "0,1\n0.5,1.6\n1,2.7\n", want: "[0] 1; [0.5] 1.6; [1] 2.7"},
	{name: "pandas numbers", text: "0,1,2\n.5,.1,.2\n.7,.3,.4\n", want: "0,1 -> 2: [0.5 0.1] 0.2;", note: "has numbers"},
	{name: "pandas and label", text: "0,1,y\n.5,.1,1\n.7,.3,0\n", want: "0,1 -> y:"},
	{name: "pandas, whole", text: "0,1,2,3,4\n0,0,5,1,1\n0,2,0,1,0\n", want: "0,1,2,3 -> 4:"},
	{name: "years", text: "2019,2020,y\n5,3,a\n4,7,b\n", want: "2019,2020 -> y:"},
	{name: "label names header", text: "400,410,y\n5,3,1\n4,7,0\n", options: Options{Label: "Y"}, want: "400,410 -> y:"},
	{name: "all text", text: "sky,play\nsun,yes\nrain,no\nsun,yes\n", want: "sky=rain,sky=sun -> play:"},
	{name: "all text, no header", text: "sun,yes\nrain,no\nsun,yes\n", want: `[0 1] "yes"; [1 0] "no"; [0 1] "yes"`},
	{name: "told no header", text: "sun,yes\nrain,no\n", options: Options{Dialect: Dialect{Header: "no"}}, want: `[0 1] "yes"; [1 0] "no"`},
	{name: "told header", text: "7,3\n1,2.5\n2,3.5\n", options: Options{Dialect: Dialect{Header: "yes"}}, want: "7 -> 3: [1] 2.5; [2] 3.5"},
	{name: "skip", text: "1,2\n3,4\nx,y\n1,a\n2,b\n", options: Options{Dialect: Dialect{Skip: 2}}, want: `x -> y: [1] "a"; [2] "b"`},
	{name: "told decimal", text: "x;y\n1,234;a\n2,345;b\n", options: Options{Dialect: Dialect{Decimal: "."}}, want: `[1234] "a"`, note: "thousands"},
	{name: "three decimals", text: "x,y\n1.234,a\n2.345,b\n", want: `[1.234] "a"`},
	{name: "roles", text: plain, options: Options{Label: "3", Ignore: []string{"X", "-1"}, Categorical: []string{"n"}}, want: `n=5,n=20,n=1300 -> colour: [0 1 0] "red";`},
	{name: "last ignored", text: plain, options: Options{Ignore: []string{"y"}}, want: "x,n -> colour:"},
	{name: "missing", text: "x,c,y\n1,u,a\nNA,?,b\n,v,a\nnull,v,b\n4,,a\n", want: `x,x is missing,c=u,c=v,c is missing -> y: [1 0 1 0 0] "a"; [2.5 1 0 0 1] "b"; [2.5 1 0 1 0] "a"; [2.5 1 0 1 0] "b"; [4 0 0 0 1] "a"`},
	{name: "sentinel", text: "x,y\n1,a\n-999.0,b\n3,a\nlost,b\n", options: Options{Dialect: Dialect{Missing: []string{"-999", "lost"}}}, want: `[1 0] "a"; [2 1] "b"; [3 0] "a"; [2 1] "b"`},
	{name: "honest NA", text: "x,region,y\n1,NA,None\n2,EU,mild\n", want: `[1 0 1] "None"; [2 1 0] "mild"`, note: "--missing NA"},
	{name: "no label", text: "x,y\n1,1\n2,\n3,NA\n4,0\n", want: `y: [1] "1"; [4] "0"`, note: "2 rows without a label"},
	{name: "empty column", text: "x,e,y\n1,,a\n2,,b\n", want: "x -> y:", note: "no values: e"},
	{name: "labels as typed", text: "x,y\n1,+1\n2,-1\n3,1.0\n4,-1\n", want: `[1] "+1"; [2] "-1"; [3] "+1"`, note: `"+1" and "1.0"`},
	{name: "negative zero", text: "x,y\n1,-0\n2,0\n3,1\n", want: `[1] "-0"; [2] "-0"; [3] "1"`},
	{name: "truth", text: "x,b,y\n1,TRUE,a\n2,true,A\n3,False,a\n", want: `x,b=false,b=true -> y: [1 0 1] "a"; [2 0 1] "A"`},
	{name: "near twins", text: "c,x,y\nred,1,a\nRed.,2,b\n", want: "c=Red.,c=red", note: "different values"},
	{name: "accents", text: "x,c,y\n1,\u00e9,a\n2,e\u0301,b\n", want: "x,c=\u00e9 -> y"},
	{name: "dates", text: "t,y\n1970-01-03,a\n1970-01-04 12:00:00,b\n", want: `[2] "a"; [3.5] "b"`, note: "days"},
	{name: "day first", text: "t,y\n03/01/1970,a\n13/01/1970 12:00,b\n", want: `[2] "a"; [12.5] "b"`},
	{name: "month first", text: "t,y\n1/3/1970,a\n1/13/1970 6:00 PM,b\n", want: `[2] "a"; [12.75] "b"`},
	{name: "plain dates", text: "t,y\n03.01.1970,a\n4 Jan 1970,b\n\"January 5, 1970\",a\n06-Jan-1970,b\n", want: `[2] "a"; [3] "b"; [4] "a"; [5] "b"`},
	{name: "title, label named", text: "A,study,in,red\n" + plain, options: Options{Label: "y"}, want: "x,n,colour=blue,colour=red -> y:"},
	{name: "numeric ID", text: "PassengerId,x,y\n7,1,a\n3,2,b\n9,1,a\n", want: `x -> y: [1] "a"`, note: "--use: PassengerId"},
	{name: "ID that repeats", text: "site_id,x,y\n7,1,a\n3,2,b\n7,1,a\n", want: "site_id,x -> y"},
	{name: "no ID", text: "acid,x,y\n7,1,a\n3,2,b\n9,1,a\n", want: "acid,x -> y"},
	{name: "row numbers", text: lines("", 20, func(i int) string { return fmt.Sprintf("%d,5.5,%d", i+1, i/10) }), want: `column 2 -> column 3: [5.5] "0"`, note: "--use: column 1"},
	{name: "time", text: lines("", 20, func(i int) string { return fmt.Sprintf("%d,5.5,%d.5", i+1, i) }), want: "column 1,column 2 ->", note: "--ignore: column 1"},
	{name: "labels start late", text: strings.Repeat("1,2,\n", topRows) + "3,4,a\n5,6,b\n", want: `column 3: [3 4] "a"; [5 6] "b"`, note: "200 rows without a label"},
	{name: "percent", text: "p,y\n12%,a\n7.5 %,b\n", want: `[12] "a"; [7.5] "b"`, note: "12%"},
	{name: "codes", text: "x,doors,y\n1,2,a\n1,more,b\n1,4,a\n1,more,b\n1,more,b\n", want: "doors=2,doors=4,doors=more", note: "both numbers and words"},
	{name: "hash in data", text: "c,x,y\n#f00,1,a\n#N/A,2,b\n#0f0,3,a\n", want: `c=#0f0,c=#f00,c is missing,x -> y: [0 1 0 1] "a"; [0 0 1 2] "b"`},
	{name: "quoted text", text: "x,y\n1,\"a,\"\"b\"\"\nc\"\n2,5\" nail\n", want: `[1] "a,\"b\"\nc"; [2] "5\" nail"`},
	{name: "same names", text: "x,x,y\n1,2,a\n3,4,b\n", want: `x,x -> y: [1 2] "a"`},
	{name: "ticks", text: "t,n,y\nx,1,a\n,,b\nx,1,a\n", want: `t=x,t is missing,n,n is missing -> y: [1 0 1 0] "a"; [0 1 1 1] "b"`},
	{name: "forced codes", text: "v,y\n07,a\n7,b\n3.1,a\n3.10,b\n", options: Options{Categorical: []string{"v"}}, want: "v=3.1,v=3.10,v=07,v=7 ->"},
	{name: "codes among words", text: "v,y\n" + strings.Repeat("41.1,a\n41.10,b\nE8.1,a\n", 3), want: "v=41.1,v=41.10,v=E8.1 ->"},
	{name: "fractions among words", text: "v,y\n" + strings.Repeat("3.1,3.1\n3.10,3.10\nbeta,3.2.1\n", 3), want: `v=3.1,v=3.10,v=beta -> y: [1 0 0] "3.1"; [0 1 0] "3.10"; [0 0 1] "3.2.1"`},
	{name: "time stamps", text: lines("t,x,y\n", 20, func(i int) string { return fmt.Sprintf("%d.5,1,%d", 3*i, i/10) }), want: "t,x -> y", note: "--ignore: t"},
	{name: "ID alone", text: lines("case,y\n", 20, func(i int) string { return fmt.Sprintf("%d,%d", 3*i, i/10) }), want: "case -> y", note: "too good: case"},
	{name: "coded labels", text: "x,y\n" + strings.Repeat("1,01\n2,1\n3,X\n", 3), want: `[1] "01"; [2] "1"; [3] "X"`},
	{name: "long labels", text: "x,y\n1,12345678901234567891\n2,12345678901234567892\n", want: `[2] "12345678901234567892"`},
	{name: "long codes", text: "c,y\n" + strings.Repeat("12345678901234567891,a\n12345678901234567892,b\n", 2), want: "c=12345678901234567891,c=12345678901234567892 ->"},
	{name: "long quantities", text: "x,y\n10000000000000000000,a\n30000000000000000000,b\n", want: `[1e+19] "a"`},
	{name: "an order a column", text: "s,t,y\n02/01/1970,01/02/1970,a\n13/01/1970,01/13/1970,b\n", want: `[1 1] "a"; [12 12] "b"`, note: "month first"},
	{name: "order borrowed", text: "s,t,y\n01/02/1970,01/02/1970,a\n01/03/1970,01/13/1970,b\n", want: `[1 1] "a"; [2 12] "b"`},
	{name: "order told", text: "t,y\n01.02.1970,a\n01.03.1970,b\n", options: Options{Dialect: Dialect{DateOrder: "mdy"}}, want: `[1] "a"; [2] "b"`},
	{name: "order shown late", text: "t,y\n" + strings.Repeat("01/02/1970,a\n", sampleRows) + "01/13/1970,b\n", want: `t -> y: [1] "a"`},
	{name: "hash among names", text: "c,x,y\npen,1,a\n# 2 pencil,2,b\npen,3,a\n", want: `[1 0 2] "b"`},
	{name: "row commented out", text: "x,y\n1,a\n# 2,b\n3,b\n", want: `[1] "a"; [3] "b"`, note: "line 3"},
	{name: "padded footer", text: "x,n,y\n1,2,a\n3,4,b\nSource: a survey,,\n", want: `[1 2] "a"; [3 4] "b"`, note: "line 4"},
	{name: "space after a quote", text: "c,x,y\n\"u, v\" ,1,a\nw ,2,b\n", want: "c=u, v,c=w,x"},
	{name: "LIBSVM", text: "# note\n-1\n+1 3:.5 1:2 # why\n-1 qid:4 2:nan\n", want: `1,2,2 is missing,3 -> label: [0 0 0 0] "-1"; [2 0 0 0.5] "+1"; [0 0 1 0] "-1"`},
	{name: "LIBSVM from 0", text: "1.5 0:1 2:7\n2.5 1:1\n", options: Options{Ignore: []string{"1"}, Categorical: []string{"2"}}, want: "0,2=0,2=7 -> label: [1 0 1] 1.5; [0 1 0] 2.5"},
}

func TestRead(t *testing.T) {
	for _, c := range readCases {
		t.Run(c.name, func(t *testing.T) {
			table := read(t, c.text, c.options)
			if got := show(t, table); !strings.Contains(got, c.want) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if !strings.Contains(strings.Join(table.Notes, "\n"), c.note) {
				t.Errorf("no %q in the notes %q", c.note, table.Notes)
			}
		})
	}
}

var faults = []struct {
	name, text string
	options    Options
	want       string // parts of the message, between bars
}{
	{name: "stray word", text: "x,n,y\n1,2,a\n\n3,oops,b\n4,5,a\n", want: `f:4: column 2 (n): "oops" is not a number|--missing oops|--categorical n`},
	{name: "first row", text: "x,n,y\n1,oops,a\n3,2,b\n", want: "f:2: column 2 (n)"},
	{name: "first row, one input", text: "x,y\noops,a\n3,b\n4,a\n5,b\n", want: "f:2: column 1 (x)"},
	{name: "first line", text: "oops,2,a\n3,4,b\n5,6,a\n", want: "f:1: column 1: |--header yes"},
	{name: "first line, two columns", text: "1,oops\n3,4\n5,6\n", want: "f:1: column 2: "},
	{name: "in the label", text: "x,y\n1,0\n2,1\n3,l\n4,1\n", options: Options{Task: Classification}, want: "f:4: column 2 (y)"},
	{name: "after a long cell", text: "c,x,y\n\"u\nv\",1,a\nw,2,b\nw,x2,a\n", want: "f:5: column 2"},
	{name: "infinite", text: "x,y\n1,a\n-Inf,b\n2,a\n", want: "f:3|beyond the limit"},
	{name: "overflow", text: "x,y\n1,a\n1e999,b\n2,a\n", want: "f:3|beyond the limit"},
	{name: "out of range", text: "x,y\n1,2.5\n\n-3e60,1.5\n2,1.1e51\n", want: "f:4: column 1 (x)|f:5: column 2 (y)|limit of ±1e+50"},
	{name: "hexadecimal", text: "x,y\n1,a\n0x10,b\n2,a\n", want: "f:3"},
	{name: "ambiguous comma", text: "x,y\n\"1,234\",a\n\"2,345\",b\n7,a\n", want: "f:2: column 1|--decimal"},
	{name: "ambiguous point", text: "x;y\n1.234;a\n2.345;b\n", want: "f:2: column 1|--decimal"},
	{name: "two marks", text: "x;y\n1.5;a\n2.5;b\n3,5;a\n", want: "f:4|decimal mark"},
	{name: "local dates", text: "x,t,y\n1,03/01/2024,a\n2,01/02/2024,b\n", want: "f:2: column 2|--dateorder dmy|--ignore t"},
	{name: "dates both ways", text: "x,t,y\n1,31/01/2024,a\n2,01/31/2024,b\n", want: "f:3: column 2|cannot have the day first"},
	{name: "title with a comma", text: "Irises, by Anderson\nx,y\n1,a\n2,b\n3,a\n", want: "f:2|--skip 1"},
	{name: "units", text: "x,w,y\n1,2.5 kg,a\n2,3.5 kg,b\n", want: "f:2: column 2|no unit"},
	{name: "one percentage", text: "x,y\n1,a\n2%,b\n3,a\n", want: "f:3|percentage"},
	{name: "two currencies", text: "x,y\n$1,a\n€2,b\n$3,a\n", want: "f:3|€"},
	{name: "short row", text: plain + "1,2,red\n", want: "f:5|3 cells|has 4"},
	{name: "long row", text: plain + "1,2,red,a,b\n", want: "f:5|5 cells"},
	{name: "short first row", text: "1,2\n1,2,a\n3,4,b\n5,6,a\n", want: "f:1|2 cells"},
	{name: "short header", text: "x,y\n1.5,2,a\n3.5,4,b\n5,6,a\n", want: "f:1|2 cells"},
	{name: "short header, whole numbers", text: "x,y\n7,2,a\n3,4,b\n5,6,a\n", want: "f:1|2 cells"},
	{name: "remark inside", text: plain + "second batch\n" + plainBody, want: "f:5|1 cell"},
	{name: "totals", text: "c,x,y\nu,1,2.5\nv,2,3.5\nTotal,3,6\n", want: "f:4|totals"},
	{name: "row of units", text: "x,n,y\ncm,kg,\n1,2,a\n3,4,b\n5,6,a\n", want: "f:2|units"},
	{name: "open quote", text: plain + "1,2,\"red,a\n" + plainBody, want: "f:5|does not close"},
	{name: "quote closed by another", text: "x,c,y\n1,u,a\n2,\"u,a\n3,\"v\",b\n", want: "f:3|does not close"},
	{name: "two stray quotes", text: "x,c,y\n1,u,a\n2,\"u,a\n3,v\",b\n", want: "f:3|does not close"},
	{name: "unclear header", text: "sun,yes\nrain,no\nfog,maybe\n", want: "f:1|--header yes"},
	{name: "numbers or names", text: "0,1,2\n2,0,1\n1,1,0\n", want: "f:1|--header yes"},
	{name: "Latin-1", text: "x,y\n1,caf\xe9\n2,b\n", want: "f:2: column 2|UTF-8"},
	{name: "empty", text: " \n", want: "empty"},
	{name: "header alone", text: "x,y\n", want: "no rows"},
	{name: "one column", text: "1\n2\n", want: "one column"},
	{name: "one class", text: "x,y\n1,a\n2,a\n", want: "nothing to learn"},
	{name: "no labels", text: "x,y\n1,\n2,\n", want: "missing in every row"},
	{name: "no such label", text: plain, options: Options{Label: "z"}, want: `--label z|"colour"`},
	{name: "label twice", text: "x,y,y\n1,2,a\n3,4,b\n", options: Options{Label: "y"}, want: "columns 2 and 3"},
	{name: "label ignored", text: plain, options: Options{Label: "y", Ignore: []string{"4"}}, want: "cannot be ignored"},
	{name: "regression on text", text: plain, options: Options{Task: Regression}, want: "f:2: column 4"},
	{name: "bad option", text: plain, options: Options{Dialect: Dialect{Delimiter: "5"}}, want: "--delimiter"},
	{name: "every column", text: "a,b,c,y\n1,2,3,u\nx,2,3,v\n1,2,z,u\n", want: "f:3: column 1|f:4: column 3"},
	{name: "order contradicted", text: "t,y\n01/13/1970,a\n01/02/1970,b\n", options: Options{Dialect: Dialect{DateOrder: "dmy"}}, want: "f:2|cannot have the day first"},
	{name: "ARFF row", text: "@relation t\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n2\n", want: "f:6|1 cell"},
	{name: "ARFF relation", text: "@relation t\n@attribute x relational\n", want: "f:2|not an ARFF attribute"},
	{name: "two sheets", text: workbook(sheet{"A", [][]any{{"x", "y"}, {1, 2}}}, sheet{"B", [][]any{{"x", "y"}, {1, 2}}}), want: `"A", "B"|--sheet A`},
	{name: "no such sheet", text: workbook(sheet{"A", nil}), options: Options{Dialect: Dialect{Sheet: "C"}}, want: "--sheet C: no such sheet"},
	{name: "spreadsheet", text: "PK\x03\x04\x14\x00", want: ".xlsx"},
	{name: "binary", text: "\x7fELF\x02\x01\x00\x00\x00\x00", want: "binary"},
	{name: "JSON", text: `[{"x": 1, "y": 2}]`, want: "JSON"},
	{name: "cut gzip", text: gzipped(plain)[:40], want: "cut short"},
	{name: "classes", text: lines("x,y\n", 1100, func(i int) string { return fmt.Sprintf("1,%d", 7*i) }), options: Options{Task: Classification}, want: "1,000 classes"},
	{name: "huge index", text: "1 1:1\n0 2000000000:1\n", want: "f:2|50,000 inputs"},
	{name: "index twice", text: "1 1:1 1:2\n", want: "f:1|twice"},
	{name: "LIBSVM word", text: "1 1:1\n0 1:2 2:x\n", want: `f:2: column 2 (2)|"x"`},
	{name: "LIBSVM labels", text: "1,2 1:1\n", want: "several labels"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		t.Run(c.name, func(t *testing.T) {
			c.options.Spell = flag
			_, err := Read(strings.NewReader(c.text), "f", c.options)
			wantError(t, err, strings.Split(c.want, "|")...)
		})
	}
}

func TestFixKeepsEveryClass(t *testing.T) {
	_, err := Read(strings.NewReader("x,n,y\n1,2,good\nbad,3,bad\n4,5,good\n"), "f", Options{})
	if e, ok := errors.AsType[*Error](err); !ok || !slices.Equal(e.Fix, []Setting{{"Ignore", "x"}}) {
		t.Errorf("%#v", e)
	}
}

func TestTaskIsInferred(t *testing.T) {
	for _, c := range []struct {
		name  string
		label func(i int) any
		want  Task
	}{
		{"digits", func(i int) any { return i % 10 }, Classification},
		{"letters", func(i int) any { return 1 + i%26 }, Classification},
		{"a hundred even classes", func(i int) any { return i % 100 }, Classification},
		{"floats", func(i int) any { return fmt.Sprintf("%d.0", i%3) }, Classification},
		{"codes", func(i int) any { return fmt.Sprintf("%03d", i%40*3) }, Classification},
		{"ages", func(i int) any { return 18 + i%50 }, Regression},
		{"prices", func(i int) any { return 1000 * (50 + i%200) }, Regression},
		{"counts", func(i int) any { return min(i%500, 14) * (1 - min(i%500/15, 1)) }, Regression},
		{"halves", func(i int) any { return float64(i%5) / 2 }, Regression},
		{"money", func(i int) any { return fmt.Sprintf("$%d", i%5) }, Regression},
	} {
		table := read(t, lines("x,y\n", 1000, func(i int) string { return fmt.Sprintf("1,%v", c.label(i)) }), Options{})
		if table.Task != c.want {
			t.Errorf("%s: %s, because %s", c.name, table.Task, table.Reason)
		}
	}
}

func TestSchemaSeesOnlyItsRows(t *testing.T) {
	table := read(t, "x,c,y\n1,v,a\n3,w,b\n,w,a\n100,u,c\n,,c\n", Options{})
	s, err := table.SchemaFrom([]int{0, 1, 2})
	if err != nil {
		t.Fatal(err)
	}
	x, counts, err := table.Encode(s, []int{3, 4})
	if err != nil {
		t.Fatal(err)
	}
	if got := x.RawMatrix().Data; !slices.Equal(got, []float64{100, 0, 0, 0, 2, 1, 0, 1}) || len(s.Classes) != 3 {
		t.Error(got, s.Classes)
	}
	if want := (Counts{Missing: []Count{{"x", 1}, {"c", 1}}, New: []Count{{"c", 1}}}); !reflect.DeepEqual(counts, want) {
		t.Error(counts)
	}
	_, err = table.SchemaFrom([]int{5})
	wantError(t, err, "from 0 to 4")
	_, _, err = read(t, plain, Options{}).Encode(s, nil)
	wantError(t, err, "another table")
}

func TestLongColumnIsFilledFromAllOfIt(t *testing.T) {
	s, _ := encodeAll(t, read(t, lines("x,y\n,0\n", 100_000, func(i int) string { return fmt.Sprintf("%d.5,%d", i, i%2) }), Options{}))
	if fill := s.Columns[0].Fill; fill < 49_990 || fill > 50_010 {
		t.Error(fill)
	}
}

func TestGroupsTimesAndLines(t *testing.T) {
	const text = "x,y,who,t\n1,a,07,5\n2,,z,\n\n3,b,7,4\n4,a,,3\n5,b,,2\n6,a,07,1\n"
	table := read(t, text, Options{Group: "who", Time: "t", Ignore: []string{"t"}})
	s, _ := encodeAll(t, table)
	if got := fmt.Sprint(s.Features(), table.Groups, table.Times, table.Lines); got != "[x] [0 1 2 3 0] [5 4 3 2 1] [2 5 6 7 8]" {
		t.Error(got)
	}
	_, err := Read(strings.NewReader(text), "f", Options{Label: "y", Time: "who"})
	wantError(t, err, "f:3: column 3")
	_, err = Read(strings.NewReader(text+"7,a,7,\n"), "f", Options{Group: "who", Time: "t"})
	wantError(t, err, "f:9: column 4 (t): the time is missing")
}

// Quoted line ends and CRLF fall on the borders of blocks, and lines are counted across them.
func TestManyBlocks(t *testing.T) {
	const n = 150_000
	text := lines("x,c,y\r\n", n, func(i int) string { return fmt.Sprintf("%d.5,\"u,\r\n\"\"%d\",%d\r", i, i%3, i%2) })
	table := read(t, text, Options{})
	s, x := encodeAll(t, table)
	for i := range n {
		if x.At(i, 0) != float64(i)+0.5 || x.At(i, 1+i%3) != 1 || table.Labels[i] != i%2 {
			t.Fatal(i, x.RawRowView(i))
		}
	}
	if streamed, _, err := stream(text, s, Dialect{}, false); err != nil || !slices.Equal(streamed.X.RawMatrix().Data, x.RawMatrix().Data) {
		t.Error("streaming differs", err)
	}
	_, err := Read(strings.NewReader(text+"oops,u,1\n"), "f", Options{})
	wantError(t, err, fmt.Sprintf("f:%d: column 1", 2*n+2))
}

// endless repeats what row makes, for ever.
type endless struct {
	row     func(i int) string
	i       int
	pending string
}

func (e *endless) Read(p []byte) (int, error) {
	if e.pending == "" {
		e.pending, e.i = e.row(e.i), e.i+1
	}
	n := copy(p, e.pending)
	e.pending = e.pending[n:]
	return n, nil
}

func TestLimitsStopAnEndlessFile(t *testing.T) {
	for _, c := range []struct {
		start string
		row   func(i int) string
		want  string
	}{
		{"", func(int) string { return strings.Repeat("1,", 4096) }, "f:1: the line is longer"},
		{plain, func(int) string { return strings.Repeat("1", 4096) }, "f:5: the line is longer"},
		{plain + `1,2,"`, func(int) string { return strings.Repeat(plainBody, 100) }, "f:5: a quote opens"},
		{"id,x,y\n", func(i int) string { return fmt.Sprintf("p%d,1,a\n", i) }, "the limit is 20 MB"},
		{"", func(int) string { return plainBody }, "the limit is 20 MB"},
		{"", func(int) string { return "1 40000:1\n" }, "the limit is 20 MB"},
	} {
		_, err := Read(io.MultiReader(strings.NewReader(c.start), &endless{row: c.row}), "f", Options{MaxMemory: 20e6})
		wantError(t, err, strings.Split(c.want, "|")...)
		if _, isMemory := errors.AsType[*memory.Error](err); isMemory != strings.Contains(c.want, "MB") {
			t.Errorf("%v: a memory error is %v", err, isMemory)
		}
	}
}
