package atomicfile

import (
	"bytes"
	"io"

	"github.com/moby/sys/atomicwriter"
)

// renameio does not build on Windows, where a file takes its permissions from its folder.
func replace(path string, write func(io.Writer) error) error {
	var whole bytes.Buffer
	if err := write(&whole); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, whole.Bytes(), 0o666)
}
