package page

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"strconv"
	"sync"

	"golang.org/x/image/draw"
)

// A thumbnail is a figure for print made fit for a screen, with half as many dots an inch.
type thumbnail struct {
	file    []byte // that it was made from
	address []byte // a data: URL
	width   string // in CSS pixels
}

// thumbnails holds each path's last thumbnail, since a run saves its report after every job.
var thumbnails sync.Map

func thumbnailOf(path string) (thumbnail, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return thumbnail{}, err
	}
	if old, ok := thumbnails.Load(path); ok && bytes.Equal(old.(thumbnail).file, file) {
		return old.(thumbnail), nil
	}
	large, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return thumbnail{}, err
	}
	const quality, dotsPerPixel = 85, 3
	half := image.NewRGBA(image.Rectangle{Max: large.Bounds().Size().Div(2)})
	draw.ApproxBiLinear.Scale(half, half.Rect, large, large.Bounds(), draw.Src, nil)
	var small bytes.Buffer
	err = jpeg.Encode(&small, half, &jpeg.Options{Quality: quality})
	t := thumbnail{file, base64.StdEncoding.AppendEncode([]byte("data:image/jpeg;base64,"), small.Bytes()), strconv.Itoa(large.Bounds().Dx() / dotsPerPixel)}
	thumbnails.Store(path, t)
	return t, err
}
