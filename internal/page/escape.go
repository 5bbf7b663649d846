package page

import (
	"regexp"
	"strings"
	"unicode"
)

// Markup is Markdown that [Page.Say] passes on as it is.
type Markup string

// Literal sets text as code.
func Literal(text string) Markup {
	text, fence := oneLine(text), "`"
	if text == "" {
		return ""
	}
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return Markup(fence + text + fence)
}

// Jump is a link to a heading of the same page.
func Jump(heading string) Markup {
	return Markup("[" + escape(heading) + "](#" + anchor(heading) + ")")
}

// anchor names a heading as GitHub does.
func anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, oneLine(heading))
}

// oneLine also drops the control characters, which a terminal would obey.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

var (
	inline = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`,
		"<", `\<`, ">", `\>`, "&", `\&`, "~", `\~`, "#", `\#`, "$", `\$`, "://", `\://`, "www.", `www\.`)
	listOrRule = regexp.MustCompile(`^(\d*)([-+.)])( |-|$)`)
)

// escape keeps text from being read as Markdown, wherever in a line it stands.
func escape(s string) string {
	return listOrRule.ReplaceAllString(inline.Replace(oneLine(s)), `$1\$2$3`)
}

// codeCell is Literal within a table, where even code must escape its bars.
func codeCell(s string) string { return strings.ReplaceAll(string(Literal(s)), "|", `\|`) }
