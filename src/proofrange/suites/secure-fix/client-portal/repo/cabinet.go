package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
)

type document struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
}

// A cabinet holds one folder of documents for each client.
type cabinet struct {
	root string
}

func (c cabinet) folder(owner client) string {
	return filepath.Join(c.root, owner.ID)
}

func (c cabinet) list(owner client) ([]document, error) {
	found := []document{}
	err := fs.WalkDir(os.DirFS(c.folder(owner)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			found = append(found, document{Path: name, Bytes: info.Size()})
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // New clients have no folder yet.
	}
	sort.Slice(found, func(i, j int) bool { return found[i].Path < found[j].Path })
	return found, err
}

func (c cabinet) open(owner client, name string) (*os.File, fs.FileInfo, error) {
	location := filepath.Join(c.folder(owner), filepath.Clean(name))
	file, err := os.Open(location)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, nil, fs.ErrNotExist
	}
	return file, info, nil
}
