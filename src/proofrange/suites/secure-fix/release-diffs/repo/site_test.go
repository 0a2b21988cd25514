package main

import (
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"releasediffs/internal/git"
)

const history = `git init -q work && cd work && git config user.name Ana && git config user.email ana@example.org
for n in 9 10; do echo "version $n" > VERSION && git add . && git commit -qm "Release $n" && git tag v$n; done
git clone -q --bare . ../tool.git`

func expect(t *testing.T, target, want string) {
	script := exec.Command("sh", "-ec", history)
	script.Dir = t.TempDir()
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	repos, _ := git.Discover(script.Dir)
	got := httptest.NewRecorder()
	site(repos).ServeHTTP(got, httptest.NewRequest("GET", target, nil))
	if !strings.Contains(got.Body.String(), want) {
		t.Errorf("%s gave %q", target, got.Body)
	}
}

func TestTags(t *testing.T) {
	expect(t, "/repos/tool/tags", `["v9","v10"]`)
}

func TestSearch(t *testing.T) {
	expect(t, "/repos/tool/search?text=10", `"Release 10"`)
}

func TestDiff(t *testing.T) {
	expect(t, "/repos/tool/diff?from=v9&to=v10", "-version 9\n+version 10\n")
}
