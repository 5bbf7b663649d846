package data

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
)

// A source is a place that publishes a set's files.
type source interface {
	// deliver offers d what it has of the wanted files.
	deliver(ctx context.Context, d *delivery) error
	fmt.Stringer
}

// A folder is the address, ending in a slash, under which each file has its own name.
type folder string

func (f folder) String() string { return string(f) }

func (f folder) deliver(ctx context.Context, d *delivery) error {
	for _, want := range absent(d.files) {
		err := d.get(ctx, string(f)+want.Name, want.Size, func(body *io.SectionReader) error {
			return d.offer(want.Name, body)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// An archive is the address of a .zip or .tar.gz with the files at any depth.
type archive string

func (a archive) String() string { return string(a) }

func (a archive) deliver(ctx context.Context, d *delivery) error {
	// An archive also holds notes and other versions of the data, but an
	// endless answer must not fill the disk.
	limit := int64(64 << 20)
	for _, f := range d.files {
		limit += f.Size
	}
	return d.get(ctx, string(a), limit, func(body *io.SectionReader) error {
		if path.Ext(string(a)) == ".zip" {
			return unzip(body, d)
		}
		return untar(body, d)
	})
}

func unzip(body *io.SectionReader, d *delivery) error {
	z, err := zip.NewReader(body, body.Size())
	if err != nil {
		return err
	}
	for _, member := range z.File {
		r, err := member.Open()
		if err != nil {
			continue // if it was wanted, it is reported as absent
		}
		if err := errors.Join(d.offer(path.Base(member.Name), r), r.Close()); err != nil {
			return err
		}
	}
	return nil
}

func untar(body io.Reader, d *delivery) error {
	z, err := gzip.NewReader(body)
	if err != nil {
		return err
	}
	for members := tar.NewReader(z); ; {
		member, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := d.offer(path.Base(member.Name), members); err != nil {
			return err
		}
	}
}
