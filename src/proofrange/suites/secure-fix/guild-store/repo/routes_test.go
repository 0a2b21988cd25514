package main

import (
	"crypto/sha256"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"guildstore/economy"
)

func ask(t *testing.T, method, path, body string) string {
	world, err := economy.Load([]byte(fmt.Sprintf(
		`{"prices": {"arrow": 2, "bow": 150}, "players": [{"ticket_sha256": "%x", "gold": 200}]}`,
		sha256.Sum256([]byte(t.Name())))))
	if err != nil {
		t.Fatal(err)
	}
	request, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("X-Ticket", t.Name())
	routes(world).ServeHTTP(reply, request)
	return fmt.Sprint(reply.Code, " ", strings.TrimSpace(reply.Body.String()))
}

func TestMe(t *testing.T) {
	if got := ask(t, "GET", "/me", ""); got != `200 {"gold":200,"items":{}}` {
		t.Error(got)
	}
}

func TestOrders(t *testing.T) {
	for lines, want := range map[string]string{
		`{"item": "bow", "quantity": 1}, {"item": "arrow", "quantity": 20}`: `200 {"gold":10,"items":{"arrow":20,"bow":1}}`,
		`{"item": "bow", "quantity": 2}`:                                    "402",
		`{"item": "axe", "quantity": 1}`:                                    "400",
	} {
		if got := ask(t, "POST", "/orders", `{"lines": [`+lines+`]}`); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", lines, got)
		}
	}
}
