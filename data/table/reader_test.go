package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// stream joins all the batches of a file.
func stream(text string, s *Schema, d Dialect, labels bool) (all Batch, r *Reader, err error) {
	d.Spell = flag
	if r, err = NewReader(strings.NewReader(text), "g", s, d); err == nil && labels {
		err = r.WantLabels()
	}
	var x []float64
	for err == nil {
		var b *Batch
		if b, err = r.Next(); err == nil {
			x = append(x, b.X.RawMatrix().Data...)
			all.Labels, all.Targets = append(all.Labels, b.Labels...), append(all.Targets, b.Targets...)
		}
	}
	if !errors.Is(err, io.EOF) {
		return all, r, err
	}
	all.X = mat.NewDense(len(x)/s.Width(), s.Width(), x)
	return all, r, nil
}

func TestAnySpellingPredictsForAnyOther(t *testing.T) {
	for _, trained := range []string{"plain", "decimal commas", "pandas index", "aligned"} {
		table := read(t, spellings()[trained], Options{})
		s, x := encodeAll(t, table)
		for name, text := range spellings() {
			got, _, err := stream(text, s, Dialect{}, true)
			if err != nil || !mat.Equal(got.X, x) || !slices.Equal(got.Labels, table.Labels) {
				t.Errorf("%s after %s: %v, %v", name, trained, got, err)
			}
		}
	}
}

func TestReader(t *testing.T) {
	const (
		sparse     = "1 1:1 3:2\n-1 2:1\n"
		labelFirst = "a,1,2\nb,3,4\n"
		digits     = "x,y\n1,01\n2,02\n"
	)
	for _, c := range []struct {
		name, train, text string
		options           Options
		score             bool
		want, err         string
	}{
		{name: "any order", train: plain, text: "more,Colour ,N,x\nzz,blue,2,1\n", want: "[1 2 1 0]"},
		{name: "one row", train: plain, text: "1,2,red", want: "[1 2 0 1]"},
		{name: "one row with label", train: plain, text: "1;2;red;b", score: true, want: "[1 2 0 1] [1]"},
		{name: "last cell empty", train: plain, text: "1,2,\n", want: "[1 2 0 1]"},
		{name: "wide title", train: plain, text: "A,study,in,red\n" + plain, want: "[1.5 20 0 1 -2.25"},
		{name: "local dates", train: "t,y\n1970-01-01,a\n1970-02-01,b\n", text: "t\n02/01/1970\n13/01/1970\n", want: "[1 12]"},
		{name: "order remembered", train: "t,y\n01.02.1970,a\n01.13.1970,b\n", text: "t\n01.03.1970\n", want: "[2]"},
		{name: "order contradicted", train: "t,y\n01/02/1970,a\n01/13/1970,b\n", text: "t\n02/01/1970\n13/01/1970\n", err: "g:3: column 1 (t)"},
		{name: "lone times", train: "t,y\n1970-01-01,a\n1970-02-01,b\n", text: "1970-01-02 12:00\n", want: "[1.5]"},
		{name: "blanks learnt", train: "x,c,y\n1,u,a\n,,b\n3,u,a\n", text: "x,c\n,u\n5,\n", want: "[2 1 1 0 5 0 0 1]"},
		{name: "codes by number", train: "v,y\n07,a\n7,b\n8,a\n", options: Options{Categorical: []string{"v"}}, text: "v\n07\n7\n7.0\n08\n", want: "[1 0 0 0 1 0 0 0 0 0 0 1]"},
		{name: "long labels", train: "x,y\n1,12345678901234567891\n2,5\n", text: "x,y\n1,12345678901234567892\n1,12345678901234567891.0\n", score: true, want: "[2 1]"},
		{name: "any first cell", train: "x,n,y\n1,2,a\n3,4,b\n", text: "name,x,n\n# 1,1,2\n#2,3,4\nSum,5,6\n", want: "[1 2 3 4 5 6]"},
		{name: "hash before words", train: "c,d,y\nu,v,a\nu,w,b\nv,w,b\n", text: "no,c,d\n1,u,v\n# 2,u,w\n3,v,w\n", want: "[1 0 1 0 1 0 0 1 0 1 0 1]"},
		{name: "empty rows", train: plain, text: "x,n,colour\n\n1,2,red\n,,\n3,4,red\n\n", want: "[1 2 0 1 3 4 0 1]|[skipped as empty: line 2, line 4]"},
		{name: "empty rows first", train: plain, text: ",,\n1,2,red\n", want: "[1 2 0 1]|skipped as empty: line 1"},
		{name: "dashes first", train: plain, text: "x,n,colour\n-,-,-\n1,2,red\n", want: "[1 2 0 1]|under the header: line 2"},
		{name: "hash before a number", train: "x,c,y\n1,u,a\n2,v,b\n", text: "x,c\n1,u\n# 2,u\n3,v\n", err: "g:3: column 1"},
		{name: "inner blank lines", train: "x,y\n1,a\n3,b\n", text: "x\n\n5\n  \n\n7\n \n\n", want: "[2 5 2 2 7] "},
		{name: "short row after a hash", train: plain, text: "colour,x,n\nred,1,2\n# 2 red,1\nred,1,2\n", err: "g:3"},
		{name: "every column", train: plain, text: "x,n,colour\n1,2,red\nz,2,red\n1,z,red\n", err: "--missing z\ng:4: column 2"},
		{name: "labels unread", train: digits, text: "x,y\n1,\n2,to do\n", want: "[1 2]"},
		{name: "missing and new", train: plain, text: "x,n,colour\nNA,1,green\n1,1,NA\n1,1,BLUE\n", want: "[0.75 1 0 0 1 1 0 1 1 1 1 0]|any: x (1), colour (1)|lack: colour (1)"},
		{name: "empty first row", train: plain, text: "x,n,colour\n,1,\n", want: "[0.75 1 0 1]"},
		{name: "label first", train: labelFirst, options: Options{Label: "1"}, text: "5,6\n", want: "[5 6]"},
		{name: "header only now", train: labelFirst, options: Options{Label: "1"}, text: "y,p,q\nb,5,6\n", score: true, want: "[5 6] [1]|by position"},
		{name: "ignored is absent", train: plain, options: Options{Ignore: []string{"n"}}, text: "colour,x\nred,1\n", want: "[1 0 1]"},
		{name: "labels respelt", train: digits, text: "x,y\n1,2.0\n1,1\n1,\n1,3\n1,3.0\n", score: true, want: "[1 0 -1 2 2]|[01 02 3]"},
		{name: "truth as digits", train: "x,b,y\n1,True,False\n2,False,True\n", text: "x,b,y\n1,0,TRUE\n", score: true, want: "[1 1 0] [1]"},
		{name: "targets", train: "x,y\n1,1.5\n2,2.5\n", text: "y;x\n0,5;1\n;2\n", score: true, want: "[1 2] [] [0.5 NaN]"},
		{name: "trained mark", train: "x;n;y\n1,5;1;a\n2,5;1;b\n", text: "x;n\n1,234;1.234\n", want: "[1.234 1234]"},
		{name: "own mark", train: "x;n;y\n1,5;1;a\n2,5;1;b\n", text: "x,n\n1.234,1\n", want: "[1.234 1]"},
		{name: "lone commas", train: "x;y\n1,5;a\n2,5;b\n", text: "1,5\n2,5\n", want: "[1.5 2.5]"},
		{name: "lone input", train: "x,y\n1,a\n3,b\n", text: "x\n5\n\"\"\n7\n", want: "[5 2 7]"},
		{name: "lone words", train: "c,y\nNew York,a\nSan Jose,b\nSan Jose,b\n", text: "San Jose\nNew York\n", want: "[0 1 1 0]"},
		{name: "all text", train: "sky,c,y\nsun,u,a\nrain,v,b\nsun,u,a\n", text: "fog,v\n", want: "[0 0 0 1]"},
		{name: "numeric names", train: "0,1,2\n.5,.1,.2\n.7,.3,.4\n", text: "1,0\n5,6\n", want: "[6 5]"},
		{name: "sentinel", train: "x,y\n1,a\n3,b\n", options: Options{Dialect: Dialect{Missing: []string{"-1"}}}, text: "x\n-1\n", want: "[2]"},
		{name: "fewer indices", train: sparse, text: "+1 1:5\n", score: true, want: "[5 0 0] [1]"},
		{name: "more indices", train: sparse, text: "2:5 9:1\n", want: "[0 5 0]|left out the indices"},
		{name: "no indices", train: sparse, text: "1\n-1\n", score: true, want: "[0 0 0 0 0 0] [1 0]"},
		{name: "CSV after LIBSVM", train: sparse, text: "4,5,6\n", want: "[4 5 6]"},
		{name: "LIBSVM after CSV", train: labelFirst, options: Options{Label: "1"}, text: "b 2:7\n", score: true, want: "[0 7] [1]"},

		{name: "column lacking", train: plain, text: "x,colour,y\n1,red,a\n", err: `lacks: "n"`},
		{name: "other names", train: plain, text: "p,q,r\n1,2,red\n", err: "--header no --skip 1"},
		{name: "column twice", train: plain, text: "x,x,n,colour\n1,1,2,red\n", err: `more columns named "x"`},
		{name: "out of range", train: plain, text: "x,n,colour\n1,2,red\n1,1e60,red\n", err: `g:3: column 2 (n): "1e60" is beyond`},
		{name: "too few", train: plain, text: "1,2\n", err: "found 2 columns"},
		{name: "shifted or not", train: labelFirst, options: Options{Label: "1"}, text: "5,6,\n", err: "cannot tell"},
		{name: "stray", train: plain, text: "colour,x,n\nred,oops,1\n", err: "g:2: column 2 (x)"},
		{name: "stray, no header", train: plain, text: "oops,1,red\n", err: "g:1: column 1"},
		{name: "stray label", train: digits, text: "x,y\n1,l\n", score: true, err: "g:2: column 2 (y)"},
		{name: "no label", train: plain, text: "x,n,colour\n1,2,red\n", score: true, err: `"y" is missing`},
		{name: "units", train: "x,y\n1,1.5\n2,2.5\n", text: "x,y\n-,kg\n1,2\n3,4\n", err: "row of units"},
		{name: "no rows", train: plain, text: "x,n,colour\n", err: "no rows"},
		{name: "other scale", train: "p,y\n1%,a\n2%,b\n", text: "p\n0.01\n", err: "percentage"},
		{name: "index 0", train: sparse, text: "1 0:1\n", err: "g:1: index 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, _ := encodeAll(t, read(t, c.train, c.options))
			b, r, err := stream(c.text, s, Dialect{}, c.score)
			if c.err != "" {
				wantError(t, err, c.err)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprint(b.X.RawMatrix().Data, b.Labels, b.Targets, r.Classes(), r.Notes())
			for part := range strings.SplitSeq(c.want, "|") {
				if !strings.Contains(got, part) {
					t.Errorf("got %s, want %s", got, part)
				}
			}
		})
	}
}

// Without a header, a file that lacks an input is as wide as one that lacks the label.
func TestLabelIsNotTakenForAnInput(t *testing.T) {
	for name, cells := range map[string]func(i int) []any{
		"classes":    func(i int) []any { return []any{i%7 - 3, float64(i%9-4) / 4, float64(i%5-2) / 2, i % 2} },
		"regression": func(i int) []any { return []any{i % 7, 50 + i%9, 20 + i%5, float64(i%11) + 100.5} },
		"words": func(i int) []any {
			return []any{i % 7, 50 + i%9, []string{"u", "v", "w"}[i%3], []string{"a", "b"}[i%2]}
		},
		"binary": func(i int) []any { return []any{10 + i%7, 50 + i%9, i / 9 % 10 / 9, i % 2} },
	} {
		without := func(k int, end string) string {
			return lines("", 180, func(i int) string {
				row := cells(i)
				if k >= 0 {
					row = slices.Delete(row, k, k+1)
				}
				return strings.Join(strings.Fields(fmt.Sprintln(row...)), ",") + end
			})
		}
		s, x := encodeAll(t, read(t, without(-1, ""), Options{}))
		for k := range 3 {
			if _, _, err := stream(without(k, ""), s, Dialect{}, false); err == nil || !strings.Contains(err.Error(), "is the label") {
				t.Errorf("%s without column %d: %v", name, k+1, err)
			}
		}
		for _, end := range []string{"", ","} {
			if got, _, err := stream(without(3, end), s, Dialect{}, false); err != nil || !mat.Equal(got.X, x) {
				t.Errorf("%s without the label: %v", name, err)
			}
		}
	}
}

// Model files hold this text, so it must keep its meaning.
const storedSchema = `{"columns":[{"name":"id","kind":"ignored"},{"name":"p","kind":"number","unit":"%","fill":2,"flag":true},` +
	`{"name":"c","kind":"category","fill":1,"categories":["u","v"]},{"name":"y","kind":"label"}],` +
	`"task":"classification","classes":["a","b"],"format":"csv","delimiter":";","decimal":",","missing":["lost"]}`

func TestSchemaAsJSON(t *testing.T) {
	options := Options{Ignore: []string{"id"}, Dialect: Dialect{Missing: []string{"lost"}}}
	s, _ := encodeAll(t, read(t, "id;p;c;y\n1;1,5%;u;a\n2;2,5%;v;b\n3;lost;v;a\n", options))
	if text, err := json.Marshal(s); err != nil || string(text) != storedSchema {
		t.Errorf("%s, %v", text, err)
	}
	for _, change := range [][2]string{
		{`"ignored"`, `"label"`}, {`"ignored"`, `"text"`}, {`"fill":1`, `"fill":2`}, {`"fill":1`, `"fill":0.5`}, {`"v"`, `"u"`},
		{`"category"`, `"number"`}, {`,"b"`, ``}, {`"b"`, `"a"`}, {`"classification"`, `"regression"`}, {`"csv"`, `"json"`},
	} {
		var altered Schema
		if err := json.Unmarshal([]byte(strings.Replace(storedSchema, change[0], change[1], 1)), &altered); err != nil {
			t.Fatal(err)
		}
		if altered.Validate() == nil {
			t.Errorf("%s in place of %s passes", change[1], change[0])
		}
	}
}
