package bind

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// TopicKind says what a Topic describes.
type TopicKind uint8

// The kinds of topic.
const (
	ValueTopic TopicKind = iota
	FuncTopic
	ModuleTopic
	ClassTopic
)

// Topic is what is known about a name, for help, completion and the reference.
type Topic struct {
	Kind TopicKind
	Name string // in full: "math.sin"
	// Doc is paragraphs with blank lines between them. An indented one is an example.
	Doc     string
	Params  []Param
	Returns string
	Members []Topic
}

// Documented is a declaration or a value that describes itself.
type Documented interface{ Topic() Topic }

// TopicOf describes a value that is Documented, or a function written in Starlark.
func TopicOf(value starlark.Value) (topic Topic, ok bool) {
	switch value := value.(type) {
	case Documented:
		return value.Topic(), true
	case *starlark.Function:
		return Topic{Kind: FuncTopic, Name: value.Name(), Doc: Dedent(value.Doc()), Params: paramsOf(value)}, true
	}
	return Topic{}, false
}

// paramsOf lists fn's parameters. Starlark keeps *args after the keyword-only ones.
func paramsOf(fn *starlark.Function) []Param {
	params := make([]Param, fn.NumParams())
	for i := range params {
		params[i].Name, _ = fn.Param(i)
		if fallback := fn.ParamDefault(i); fallback != nil {
			params[i].Default = Brief(fallback)
		}
	}
	rest := params
	mark := func(kind ParamKind) { rest[len(rest)-1].Kind, rest = kind, rest[:len(rest)-1] }
	if fn.HasKwargs() {
		mark(ExtraKeywords)
	}
	if fn.HasVarargs() {
		mark(ExtraArgs)
	}
	for range fn.NumKwonlyParams() {
		mark(KeywordOnly)
	}
	slices.SortStableFunc(params, func(a, b Param) int { return int(a.Kind) - int(b.Kind) })
	return params
}

// Dedent removes the indentation that a docstring has from its place in the source.
func Dedent(docstring string) string {
	lines := strings.Split(docstring, "\n")
	margin := len(docstring)
	for i, line := range lines[1:] {
		// The closing quotes show the margin, even if all else is an example.
		if text := strings.TrimLeft(line, " \t"); text != "" || line != "" && i == len(lines)-2 {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(margin, len(lines[i])):]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// SortTopics orders topics by name.
func SortTopics(topics []Topic) {
	slices.SortStableFunc(topics, func(a, b Topic) int { return strings.Compare(a.Name, b.Name) })
}

// ShortName returns t's name without its owner's.
func (t Topic) ShortName() string { return t.Name[strings.LastIndexByte(t.Name, '.')+1:] }

// Signature returns t's name, with its parameters if it is a function.
func (t Topic) Signature() string {
	if t.Kind != FuncTopic {
		return t.Name
	}
	var parts []string
	previous := Positional
	for _, p := range t.Params {
		if p.Kind == KeywordOnly && previous == Positional {
			parts = append(parts, "*")
		}
		parts, previous = append(parts, p.String()), p.Kind
	}
	return t.Name + "(" + strings.Join(parts, ", ") + ")"
}

// Summary returns the first sentence of t's documentation.
func (t Topic) Summary() string {
	paragraph, _, _ := strings.Cut(t.Doc, "\n\n")
	paragraph = strings.Join(strings.Fields(paragraph), " ")
	if sentence, _, ok := strings.Cut(paragraph, ". "); ok {
		return sentence + "."
	}
	return paragraph
}
