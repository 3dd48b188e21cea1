package builtins

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/manual"
	"hzsh/runtime/workspace"
	"hzsh/testdata/golden"
	"hzsh/testdata/reference"
)

func allTopics(t *testing.T) []bind.Topic {
	t.Helper()
	topics, err := NewSession(Config{}).topics()
	if err != nil {
		t.Fatal(err)
	}
	return topics
}

// TestSurface gives each parameter a line, so that adding one breaks no promise.
func TestSurface(t *testing.T) {
	kinds := map[bind.TopicKind]string{bind.ValueTopic: "value", bind.FuncTopic: "function", bind.ModuleTopic: "module", bind.ClassTopic: "type"}
	var promises []string
	for _, topic := range manual.Flatten(allTopics(t)) {
		promises = append(promises, topic.Name+" "+kinds[topic.Kind])
		for i, p := range topic.Params {
			place := "keyword"
			if p.Kind <= bind.ExtraArgs {
				place = fmt.Sprint("parameter ", i+1)
			}
			promises = append(promises, fmt.Sprintf("%s %s %v", topic.Name, place, p))
		}
	}
	golden.Surface(t, "../../testdata/surface/starlark.txt", promises)
}

func TestReference(t *testing.T) {
	const folder = "../../docs/reference"
	pages := manual.Pages(allTopics(t))
	for name, text := range pages {
		golden.File(t, filepath.Join(folder, name), text)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	generatedElsewhere := []string{"commands.md", "evidence.md"}
	for _, entry := range entries {
		if name := entry.Name(); pages[name] == "" && !slices.Contains(generatedElsewhere, name) {
			t.Errorf("docs/reference/%s describes nothing any more: delete it", name)
		}
	}
}

func TestDeclarations(t *testing.T) {
	if !slices.IsSortedFunc(declaredGlobals, func(a, b bind.Member) int { return strings.Compare(bind.NameOf(a), bind.NameOf(b)) }) {
		t.Error("the table of globals is not sorted")
	}
	session := NewSession(Config{Data: workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")}})
	for _, topic := range manual.Flatten(allTopics(t)) {
		if topic.Doc == "" {
			t.Errorf("%s has no documentation", topic.Name)
		}
		if _, ok := session.Class(topic.Returns); topic.Returns != "" && !ok {
			t.Errorf("%s returns %s, which is not in the table of classes", topic.Name, topic.Returns)
		}
		if !slices.IsSortedFunc(topic.Params, func(a, b bind.Param) int { return int(a.Kind) - int(b.Kind) }) {
			t.Errorf("the parameters of %s are out of order", topic.Signature())
		}
		for _, p := range topic.Params {
			if p.Hint != "" && len(session.IDs(p.Hint)) == 0 {
				t.Errorf("%s of %s has the hint %q, which completes nothing", p.Name, topic.Name, p.Hint)
			}
		}
	}
}
