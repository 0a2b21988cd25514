package main

import (
	"io"
	"strings"
	"testing"
)

const export = `{"id": 7, "name": "Ana Silva", "email": "ana@example.org", "title": "A tour", "minutes": 30}
{"id": 8, "name": "Bo Lind", "email": "bo@example.org", "title": "Profiling", "minutes": 5}
`

func TestStats(t *testing.T) {
	var out strings.Builder
	code := run([]string{"stats"}, strings.NewReader(export+"oops\n"), &out, io.Discard)
	if code != 1 || out.String() != "5 min: 1\n30 min: 1\n" {
		t.Errorf("got %d, %q", code, out.String())
	}
}
