package builtins

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/manual"
	"hzsh/lang/interp"
	"hzsh/runtime/vanilla"
	"hzsh/stdlib"
	"hzsh/worldgen/suggest"
)

var helpFunc = &bind.Func{
	Name: "help",
	Doc: "Describes a function, a module or any value. At the prompt, x? is help(x).\n\n" +
		"With no argument it says where to start, and help(\"index\") lists every name.\n\n" +
		"\thelp(math)\n\thelp(\"assert.eq\")\n\thelp(\"@std/text.star\")",
	Params: []bind.Param{bind.Opt("x", "None", "a value, or a name as a string")},
	Do:     help,
}

func help(c *bind.Call) (starlark.Value, error) {
	s := sessionOf(c)
	text, err := s.helpFor(c.Args[0])
	if err != nil {
		return nil, err
	}
	if s.Pager != nil {
		s.Pager(text)
		return starlark.None, nil
	}
	_, err = io.WriteString(s.config.Stdout, text)
	return starlark.None, err
}

func (s *Session) helpFor(x starlark.Value) (string, error) {
	switch x := x.(type) {
	case nil:
		return manual.Overview(s.hasGameData(), s.Screen()), nil
	case starlark.String:
		return s.Help(string(x))
	}
	return manual.Text(s.describe(x), s.Screen()), nil
}

// hasGameData looks for the game's data, without loading it.
func (s *Session) hasGameData() bool {
	location, err := vanilla.Find(s.workspace.Host(), s.workspace.Options().Vanilla)
	return err == nil && location.Path != ""
}

// Help returns the reference text for a name, or the index for "index" and "".
// A name without its module finds every member that has it.
func (s *Session) Help(name string) (string, error) {
	all, err := s.topics()
	if err != nil {
		return "", err
	}
	if name == "" || name == "index" {
		return manual.Index(all, s.Screen()), nil
	}
	found, known := manual.Find(all, name)
	if builtin, ok := starlark.Universe[name]; ok && len(found) == 0 {
		found = append(found, s.describe(builtin))
	}
	if len(found) == 0 {
		return "", fmt.Errorf("nothing is named %s%s", name, suggest.Hint(name, known))
	}
	var pages []string
	for _, topic := range found {
		pages = append(pages, manual.Text(topic, s.Screen()))
	}
	return strings.Join(pages, "\n"), nil
}

// topics describes every predeclared name, class and standard module.
func (s *Session) topics() ([]bind.Topic, error) {
	var topics []bind.Topic
	for _, member := range s.env.globals {
		topics = append(topics, member.Topic(""))
	}
	for _, v := range s.env.variables {
		topics = append(topics, bind.Topic{Kind: bind.ValueTopic, Name: v.name, Doc: v.doc})
	}
	bind.SortTopics(topics)
	for _, class := range s.env.classes {
		topics = append(topics, class.Topic())
	}
	for _, name := range stdlib.Names() {
		topic, err := standardTopic(name)
		if err != nil {
			return nil, err
		}
		topics = append(topics, topic)
	}
	return topics, nil
}

// standardTopic describes a standard module from its source, without running it.
func standardTopic(name string) (bind.Topic, error) {
	source, _ := stdlib.Source(name)
	file, err := interp.Parse(name, string(source))
	if err != nil {
		return bind.Topic{}, err
	}
	return manual.ScriptTopic(file, string(source)), nil
}

// Class describes the class with the given name.
func (s *Session) Class(name string) (topic bind.Topic, ok bool) {
	for _, class := range s.env.classes {
		if topic := class.Topic(); topic.Name == name {
			return topic, true
		}
	}
	return bind.Topic{}, false
}

// describe returns what is known about any value.
func (s *Session) describe(value starlark.Value) bind.Topic {
	if topic, ok := bind.TopicOf(value); ok {
		return topic
	}
	if topic, ok := s.Class(value.Type()); ok {
		return topic
	}
	const defined = "Starlark defines it: see https://github.com/google/starlark-go/blob/master/doc/spec.md"
	if builtin, ok := value.(*starlark.Builtin); ok {
		return bind.Topic{Name: builtin.Name(), Doc: "A built-in function. " + defined}
	}
	topic := bind.Topic{Kind: bind.ClassTopic, Name: value.Type(), Doc: "A basic type. " + defined}
	if attrs, ok := value.(starlark.HasAttrs); ok {
		topic.Doc += "\n\nIt has " + strings.Join(slices.Sorted(slices.Values(attrs.AttrNames())), ", ") + "."
	}
	return topic
}
