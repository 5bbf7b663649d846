package page

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var pictureLine = regexp.MustCompile(`(?m)^!\[.*\]\((.*)\)$`)

// Include adds the opening of a page that was saved in the folder where this
// one will be: all that follows its title, up to its second section, less any
// absent pictures. It goes under the last heading.
func (p *Page) Include(saved []byte, folder string) {
	text := pictureLine.ReplaceAllStringFunc(strings.ReplaceAll(string(saved), "\r", ""), func(line string) string {
		if _, err := os.Stat(locate(folder, pictureLine.FindStringSubmatch(line)[1])); err != nil {
			return ""
		}
		return line
	})
	sections := 0
	for block := range strings.SplitSeq(text, "\n\n") {
		if block = strings.TrimSpace(block); strings.HasPrefix(block, "## ") {
			sections++
		}
		switch {
		case sections > 1:
			return
		case strings.HasPrefix(block, "##"):
			p.blocks = append(p.blocks, strings.Repeat("#", p.level-1)+block)
		case block != "" && !strings.HasPrefix(block, "# "):
			p.blocks = append(p.blocks, block)
		}
	}
}

// locate returns the file that a page in the folder means by an address.
func locate(folder, address string) string {
	if name, err := url.PathUnescape(address); err == nil {
		address = name
	}
	return filepath.Join(folder, filepath.FromSlash(address))
}
