package table

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/annet/annet/internal/memory"
)

// openSheet reads the sheet that the user names, or else the only one that holds a table.
func (f *file) openSheet(r io.Reader) error {
	book, err := excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: int64(memory.NewBudget(0).Limit)})
	if err != nil || book.SheetCount == 0 {
		return f.errorf(0, "this is a zip archive, but no .xlsx workbook that can be read; unpack it, or save it again")
	}
	f.format, f.close = formatXLSX, book.Close
	sheets := book.GetSheetList()
	tables := slices.DeleteFunc(slices.Clone(sheets), func(sheet string) bool { return !holdsTable(book, sheet) })
	sheet := cmp.Or(f.dialect.Sheet, row{cells: tables}.at(0), row{cells: sheets}.at(0))
	switch i, _ := book.GetSheetIndex(sheet); {
	case i < 0:
		err = f.errorf(0, "%s: no such sheet; the workbook has %s", Setting{"Sheet", sheet}, listNames(sheets))
	case f.dialect.Sheet == "" && len(tables) > 1:
		err = f.errorf(0, "the workbook has tables in the sheets %s; choose one, as with %s", listNames(tables), Setting{"Sheet", sheet})
	default:
		if err = f.readSheet(book, sheet); f.dialect.Sheet == "" && len(sheets) > 1 {
			f.notes.add("read the sheet " + quote(sheet))
		}
	}
	if err != nil {
		return errors.Join(err, book.Close())
	}
	return nil
}

// holdsTable says whether a sheet can be seen, and has two rows of two cells near its top.
func holdsTable(book *excelize.File, sheet string) bool {
	rows, err := book.Rows(sheet)
	if visible, _ := book.GetSheetVisible(sheet); err != nil || !visible {
		return false
	}
	defer rows.Close() //nolint:errcheck // Nothing was written.
	wide := 0
	for i := 0; i < topRows && wide < 2 && rows.Next(); i++ {
		if cells, _ := rows.Columns(); len(row{cells: cells}.filled()) > 1 {
			wide++
		}
	}
	return wide == 2
}

var literalInFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// plainStyles makes the workbook show dates as 2024-01-31 14:30:00, and numbers unadorned.
func plainStyles(book *excelize.File) error {
	iso, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	if err != nil {
		return err
	}
	formats := book.Styles.CellXfs.Xf
	dateFormat := formats[iso].NumFmtID
	for i := range formats {
		style, err := book.GetStyle(i)
		if err != nil {
			return err
		}
		id := style.NumFmt
		isDate := id >= 14 && id <= 17 || id == 22 || id >= 27 && id <= 31 || id == 36 || id >= 50 && id <= 58 // as the standard numbers them
		if style.CustomNumFmt != nil {
			isDate = strings.ContainsAny(literalInFormat.ReplaceAllString(*style.CustomNumFmt, ""), "ydYD")
		}
		if formats[i].NumFmtID = new(0); isDate {
			formats[i].NumFmtID = dateFormat
		}
	}
	return nil
}

// readSheet goes through the cells both as shown, which tells dates and TRUE from
// numbers, and as stored, which has every digit.
func (f *file) readSheet(book *excelize.File, sheet string) error {
	shown, err1 := book.Rows(sheet)
	stored, err2 := book.Rows(sheet)
	if err := errors.Join(err1, err2, plainStyles(book)); err != nil {
		return f.wrap(0, err)
	}
	f.close = func() error { return errors.Join(shown.Close(), stored.Close(), book.Close()) }
	f.read = func() (row, error) {
		for shown.Next() && stored.Next() {
			cells, err1 := shown.Columns()
			exact, err2 := stored.Columns(excelize.Options{RawCellValue: true})
			if f.line++; err1 != nil || err2 != nil {
				return row{}, f.wrap(f.line, cmp.Or(err1, err2))
			}
			for j, cell := range cells {
				rounded, isNumber := parsePlain(cell, ".")
				if v, ok := parsePlain(row{cells: exact}.at(j), "."); isNumber && ok && (v != rounded || v >= exactLimit) {
					cell = exact[j]
				}
				cells[j] = trim(strings.TrimSuffix(cell, " 00:00:00"))
			}
			if f.line > f.dialect.Skip {
				return row{line: f.line, cells: append([]string(nil), cells...)}, nil
			}
		}
		return row{}, cmp.Or(shown.Error(), io.EOF)
	}
	return nil
}
