package report

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
)

// unpack gives the XML in an attachment.
func unpack(data []byte) ([]byte, error) {
	var content io.ReadCloser
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		content, err = gzip.NewReader(bytes.NewReader(data))
	case bytes.HasPrefix(data, []byte("PK")):
		content, err = onlyFile(data)
	default:
		return data, nil
	}
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

func onlyFile(data []byte) (io.ReadCloser, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	if len(archive.File) != 1 {
		return nil, errors.New("the archive must hold one file")
	}
	return archive.File[0].Open()
}
