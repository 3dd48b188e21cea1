package bind

import (
	"errors"

	"go.starlark.net/starlark"

	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

// Class declares the attributes and methods of a kind of value, whose Go type
// T forwards to it:
//
//	func (s *stream) Type() string                             { return "stream" }
//	func (s *stream) AttrNames() []string                      { return streamClass.AttrNames() }
//	func (s *stream) Attr(name string) (starlark.Value, error) { return streamClass.Attr(s, name) }
//
// Help finds a value's class by its Type, which therefore equals Name.
type Class[T any] struct {
	Name, Doc string
	Attrs     []Attr[T]
	Methods   []Method[T]
	Mutable   bool // a method that succeeds may have changed the value
}

// Attr declares an attribute. Completion reads attributes, so Get changes nothing.
type Attr[T any] struct {
	Name, Doc string
	Returns   string // as in Func
	Get       func(T) (starlark.Value, error)
}

// Method is a Func with a receiver.
type Method[T any] struct {
	Name, Doc string
	Params    []Param
	Returns   string
	Do        func(T, *Call) (starlark.Value, error)
}

func (m *Method[T]) bound(receiver T, mutable bool) *Func {
	do := func(c *Call) (starlark.Value, error) {
		result, err := m.Do(receiver, c)
		if mutable && err == nil {
			interp.NoteChange(c.Thread)
		}
		return result, err
	}
	return &Func{Name: m.Name, Doc: m.Doc, Params: m.Params, Returns: m.Returns, Do: do}
}

// Attr returns an attribute or a bound method of receiver. For an unknown name
// it returns nil and no error, and Starlark suggests one from AttrNames.
func (c *Class[T]) Attr(receiver T, name string) (starlark.Value, error) {
	for i := range c.Attrs {
		if c.Attrs[i].Name == name {
			return c.Attrs[i].Get(receiver)
		}
	}
	for i := range c.Methods {
		if c.Methods[i].Name == name {
			return c.Methods[i].bound(receiver, c.Mutable).Value(c.Name), nil
		}
	}
	return nil, nil
}

// AttrNames lists the attributes and methods, in order.
func (c *Class[T]) AttrNames() []string {
	var names []string
	for _, member := range c.Topic().Members {
		names = append(names, member.ShortName())
	}
	return names
}

// Topic describes c and its members.
func (c *Class[T]) Topic() Topic {
	topic := Topic{Kind: ClassTopic, Name: c.Name, Doc: c.Doc}
	for _, attr := range c.Attrs {
		topic.Members = append(topic.Members, Topic{Kind: ValueTopic, Name: qualify(c.Name, attr.Name), Doc: attr.Doc, Returns: attr.Returns})
	}
	var none T
	for i := range c.Methods {
		topic.Members = append(topic.Members, c.Methods[i].bound(none, false).Topic(c.Name))
	}
	SortTopics(topic.Members)
	return topic
}

// Opaque gives the value that embeds it the usual answers: it is true, it is
// no dict key, and freezing does nothing.
type Opaque struct{}

// Freeze does nothing: no value is shared between goroutines.
func (Opaque) Freeze() {}

// Truth reports true.
func (Opaque) Truth() starlark.Bool { return true }

// Hash refuses.
func (Opaque) Hash() (uint32, error) { return 0, errors.New("unhashable value") }

// Displayer is a value with a richer form than its repr for the REPL to show.
type Displayer interface {
	// Display returns lines that fit screen, with untrusted text made safe.
	Display(screen console.Screen) string
}

// Definition is a value that prints as the Starlark that rebuilds it.
type Definition interface {
	// Source returns that Starlark, broken into lines that fit the columns where it can be.
	Source(columns int) string
	// Summary returns a few lines to show in its place if it is long, with untrusted text made safe.
	Summary(screen console.Screen) string
}
