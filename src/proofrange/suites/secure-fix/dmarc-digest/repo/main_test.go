package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
)

const sample = `<feedback><record><row><source_ip>192.0.2.7</source_ip><count>3</count>
<policy_evaluated><dkim>fail</dkim><spf>pass</spf></policy_evaluated></row></record></feedback>`

func digest(t *testing.T, content []byte) (string, int) {
	file := filepath.Join(t.TempDir(), "1")
	if err := os.WriteFile(file, content, 0o600); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	code := run([]string{file, file}, &out, io.Discard)
	return out.String(), code
}

func TestSums(t *testing.T) {
	if out, code := digest(t, []byte(sample)); out != "192.0.2.7 6 0\n" || code != 0 {
		t.Errorf("got %q, %d", out, code)
	}
}

func TestLeavesOutOtherFiles(t *testing.T) {
	if out, code := digest(t, []byte("Dear postmaster")); out != "" || code != 1 {
		t.Errorf("got %q, %d", out, code)
	}
}

func TestGzip(t *testing.T) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	writer.Write([]byte(sample))
	writer.Close()
	if out, code := digest(t, packed.Bytes()); out != "192.0.2.7 6 0\n" || code != 0 {
		t.Errorf("got %q, %d", out, code)
	}
}
