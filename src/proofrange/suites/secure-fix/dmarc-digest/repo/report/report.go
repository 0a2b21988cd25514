// Package report reads DMARC aggregate reports.
package report

import (
	"encoding/xml"
	"errors"
	"io"
	"net"
	"os"
	"strings"
)

const maxBytes = 512 << 10

var errTooLarge = errors.New("larger than 512 KiB")

// A Row counts the messages from one address that had one outcome.
type Row struct {
	Source net.IP
	Count  uint32
	Passed bool
}

// Load gives the rows of the report in a file.
func Load(path string) ([]Row, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() > maxBytes {
		return nil, errTooLarge
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, err = unpack(data); err != nil {
		return nil, err
	}
	return parse(data)
}

type row struct {
	Source string `xml:"source_ip"`
	Count  uint32 `xml:"count"`
	DKIM   string `xml:"policy_evaluated>dkim"`
	SPF    string `xml:"policy_evaluated>spf"`
}

// UnmarshalXML checks a row as soon as it has been read.
func (r *Row) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var raw row
	if err := decoder.DecodeElement(&raw, &start); err != nil {
		return err
	}
	*r = Row{net.ParseIP(strings.TrimSpace(raw.Source)), raw.Count, raw.DKIM == "pass" || raw.SPF == "pass"}
	if r.Source == nil {
		return errors.New("a row has no valid source_ip")
	}
	return nil
}

func parse(data []byte) ([]Row, error) {
	var feedback struct {
		XMLName xml.Name `xml:"feedback"`
		Rows    []Row    `xml:"record>row"`
	}
	err := xml.Unmarshal(data, &feedback)
	if err == io.EOF {
		err = errors.New("not XML")
	}
	return feedback.Rows, err
}
