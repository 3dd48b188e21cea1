package repl

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHistoryStaysShort(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	if err := os.WriteFile(path, []byte(strings.Repeat("\"old\"\n", 2*historyLimit)+"damaged\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := history(path).add("if x:\n\ty"); err != nil {
		t.Fatal(err)
	}
	if inputs := history(path).load(); len(inputs) != historyLimit-1 || inputs[len(inputs)-1] != "if x:\n\ty" {
		t.Errorf("got %d inputs, want the latest that are readable", len(inputs))
	}
	if data, _ := os.ReadFile(path); strings.Count(string(data), "\n") != historyLimit {
		t.Errorf("the file was not cut to %d lines", historyLimit)
	}
}
