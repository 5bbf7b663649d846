package table

import (
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

type sheet struct {
	name string
	rows [][]any
}

// A styled cell has a number format: a code, or the number of a built-in one.
type styled struct{ value, format any }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func workbook(sheets ...sheet) string {
	book := excelize.NewFile()
	for _, s := range sheets {
		must(book.NewSheet(s.name))
		for i, row := range s.rows {
			for j, value := range row {
				name, style := must(excelize.CoordinatesToCellName(j+1, i+1)), new(excelize.Style)
				if cell, ok := value.(styled); ok {
					if code, ok := cell.format.(string); ok {
						style.CustomNumFmt = &code
					}
					value = cell.value
					style.NumFmt, _ = cell.format.(int)
				}
				must(0, book.SetCellValue(s.name, name, value))
				if v, ok := value.(float64); ok { // with every digit, as other programs write it
					must(0, book.SetCellDefault(s.name, name, formatNumber(v)))
				}
				must(0, book.SetCellStyle(s.name, name, name, must(book.NewStyle(style))))
			}
		}
	}
	return must(book.WriteToBuffer()).String()
}

func TestSheetGivesValuesNotLooks(t *testing.T) {
	day := func(d, hour int) time.Time { return time.Date(1970, 1, d, hour, 0, 0, 0, time.UTC) }
	book := workbook(sheet{"Other", [][]any{{"p", "q"}, {1, 2}}}, sheet{"Data", [][]any{
		{"when", "share", "ok", "y"},
		{styled{day(3, 0), 14}, styled{0.125, "0%"}, true, "3.10"},
		{styled{day(4, 12), "d-mmm"}, styled{0.12345678901234568, "[Red]0.0"}, false, "V1"},
		{styled{day(5, 6), "mm/dd/yy h:mm"}, styled{1234.5, "$#,##0"}, true, "3.1"},
		{day(6, 0).Format(time.DateOnly), 1, true},
	}})
	got := show(t, read(t, book, Options{Dialect: Dialect{Sheet: "data"}, Categorical: []string{"y"}}))
	if want := `when,share,ok=false,ok=true -> y: [2 0.125 0 1] "3.10"; [3.5 0.12345678901234568 1 0] "V1"; [4.25 1234.5 0 1] "3.1"`; !strings.HasPrefix(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
