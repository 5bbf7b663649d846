package atomicfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	signature = "Written by annet, which may replace this file"
	lastChunk = "\x00\x00\x00\x00IEND\xae\x42\x60\x82" // of every PNG
)

// WriteBytes is [Write] of contents that are at hand.
func WriteBytes(path string, contents []byte) error {
	return Write(path, func(w io.Writer) error { _, err := w.Write(contents); return err })
}

// WriteSigned is [WriteBytes] with a comment, in the format of path, by which [Signed] knows the file again.
func WriteSigned(path string, contents []byte) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".html", ".svg":
		contents = slices.Concat(contents, []byte("\n<!-- "+signature+" -->\n"))
	case ".tex", ".pdf":
		contents = slices.Concat(contents, []byte("% "+signature+"\n"))
	case ".png":
		text := []byte("tEXtSoftware\x00" + signature)
		chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(text)-4)), text...)
		end := len(contents) - len(lastChunk)
		contents = slices.Concat(contents[:end], binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(text)), contents[end:])
	}
	return WriteBytes(path, contents)
}

// CSV has no comments, and the first release signed nothing. Such a file is known by how it starts.
var unsigned = regexp.MustCompile(`^(id,paper,ours,sd,n,verdict,` +
	`|(# |<!DOCTYPE html>(?s:.*)<title>)ANnet(: does the paper reproduce\?| and its rivals on )` +
	`|# .*\s+Part of \[the report\]\(README\.md\), which gives` +
	`|# The choices that the paper leaves open\s)`)

// Its pictures start with their resolution, 300 dpi, and then a full block of Go's encoder or a digest.
const resolution = "pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01\x78\xa5\x3f\x76"

// Signed reports whether this program wrote the file. Text that someone has added at its end makes it theirs.
func Signed(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	contents, _ := os.ReadFile(path) // what cannot be read is not known to be ours
	if at := bytes.LastIndex(contents, []byte(signature)); at >= 0 {
		rest := string(contents[at+len(signature):])
		return strings.Trim(rest, " ->\r\n") == "" || strings.HasSuffix(rest, lastChunk)
	}
	start := string(contents[:min(len(contents), 1000)])
	return unsigned.MatchString(start) ||
		strings.Contains(start, resolution+"\x00\x00\x80\x00IDAT") || strings.Contains(start, resolution+"\x00\x00\x00\x48tEXtComment")
}
