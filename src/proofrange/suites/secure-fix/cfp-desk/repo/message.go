package main

import (
	"bytes"
	"fmt"
	"mime/quotedprintable"
	"net/mail"
	"time"
)

const sender = "cfp@conf.example"

type message struct {
	to      mail.Address
	subject string
	body    string
}

func (m message) bytes() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "From: %s\r\n", sender)
	fmt.Fprintf(&out, "To: %s\r\n", m.to.String())
	fmt.Fprintf(&out, "Date: %s\r\n", time.Now().Format(time.RFC1123Z))
	out.WriteString("MIME-Version: 1.0\r\n")
	out.WriteString("Content-Type: text/plain; charset=utf-8\r\n")
	out.WriteString("Content-Transfer-Encoding: quoted-printable\r\n")
	fmt.Fprintf(&out, "Subject: %s\r\n", m.subject)
	out.WriteString("\r\n")

	body := quotedprintable.NewWriter(&out)
	body.Write([]byte(m.body))
	body.Close()
	return out.Bytes()
}
