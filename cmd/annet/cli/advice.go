package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/annet/annet/data/table"
)

var innerCapital = regexp.MustCompile(`\B[A-Z]`)

// flagArguments are the words of a command line that make a setting: DateOrder is --date-order.
func flagArguments(s table.Setting) []string {
	name := "--" + strings.ToLower(innerCapital.ReplaceAllString(s.Option, "-$0"))
	switch {
	case s.Value == "":
		return []string{name}
	case slices.Contains([]string{"Ignore", "Use", "Categorical", "Missing", "Keep"}, s.Option): // These flags take a row of CSV.
		var row strings.Builder
		_ = csv.NewWriter(&row).WriteAll([][]string{{s.Value}}) // a Builder cannot fail
		return []string{name, strings.TrimSuffix(row.String(), "\n")}
	}
	return []string{name, s.Value}
}

// asFlag spells a setting so that it can be pasted into a shell.
func asFlag(s table.Setting) string { return printable(shellescape.QuoteCommand(flagArguments(s))) }

// withCommandLine adds to a table's faults the command that gets past them all, if flags can.
func withCommandLine(err error) error {
	faults := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults = joined.Unwrap()
	}
	var fixes []table.Setting
	for _, fault := range faults {
		e, ok := errors.AsType[*table.Error](fault)
		if !ok || e.Fix == nil {
			return err
		}
		fixes = append(fixes, slices.DeleteFunc(slices.Clone(e.Fix), func(s table.Setting) bool { return slices.Contains(fixes, s) })...)
	}
	end := slices.Index(append(slices.Clone(os.Args), "--"), "--") // Flags go before a bare --.
	line := slices.Clone(os.Args[:end])
	for _, fix := range fixes {
		line = append(line, flagArguments(fix)...)
	}
	return fmt.Errorf("%w\nThis command reads the file, if its choices are yours:\n  %s", err, shellescape.QuoteCommand(append(line, os.Args[end:]...)))
}
