package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/annet/annet/data"
	"github.com/annet/annet/internal/shell"
)

// The spirals need the gain that their own units give, and dividing by the largest input takes it away.
func TestPaperFlagsOnTheSpirals(t *testing.T) {
	t.Chdir(t.TempDir())
	spirals, file := data.Spirals(500, 10, 1), []byte("x,y,arm\n")
	for i, arm := range spirals.Labels {
		file = fmt.Appendf(file, "%g,%g,%s\n", spirals.X.At(i, 0), spirals.X.At(i, 1), spirals.Classes[arm])
	}
	if err := os.WriteFile("spirals.csv", file, 0o666); err != nil {
		t.Fatal(err)
	}
	for flags, solved := range map[string]bool{
		"": false, "--scaling none": true, "--gain 100": true, "--scaling none --cut-off 1e12": false,
		"--scaling none --activation tanh": true,
	} {
		var out strings.Builder
		cmd := root()
		cmd.SetArgs(strings.Fields("cv spirals.csv --folds 3 --paper " + flags))
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		shell.Execute(t.Context(), cmd, &out)
		_, last, _ := strings.Cut(out.String(), "\naccuracy ")
		if accuracy, err := strconv.ParseFloat(strings.TrimSpace(last), 64); err != nil || solved && accuracy < 97 || !solved && accuracy > 60 {
			t.Errorf("with %q:\n%s", flags, &out)
		}
	}
}
