package bind

import (
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"
)

// Member is something that a module holds: a *Func, a *Const or a *Module.
// Its owner is that module's name, or empty for a global.
type Member interface {
	Topic(owner string) Topic
	Value(owner string) starlark.Value
	key() string
}

// NameOf returns a member's own name, without building it.
func NameOf(member Member) string { return member.key() }

// Const declares a value that never changes.
type Const struct {
	Name, Doc string
	Is        starlark.Value
}

// Topic describes c as a member of owner.
func (c *Const) Topic(owner string) Topic {
	return Topic{Kind: ValueTopic, Name: qualify(owner, c.Name), Doc: c.Doc}
}

// Value returns the constant.
func (c *Const) Value(string) starlark.Value { return c.Is }

func (c *Const) key() string { return c.Name }

// Module declares a named group of members.
type Module struct {
	Name, Doc string
	// Members is called once, on first use, to keep start-up short.
	Members func() []Member

	once   sync.Once
	byName map[string]Member
}

func (m *Module) members() map[string]Member {
	m.once.Do(func() {
		m.byName = map[string]Member{}
		for _, member := range m.Members() {
			if m.byName[member.key()] != nil {
				panic(qualify(m.Name, member.key()) + " is declared twice")
			}
			m.byName[member.key()] = member
		}
	})
	return m.byName
}

// Topic describes m and its members.
func (m *Module) Topic(owner string) Topic {
	topic := Topic{Kind: ModuleTopic, Name: qualify(owner, m.Name), Doc: m.Doc}
	for _, member := range m.members() {
		topic.Members = append(topic.Members, member.Topic(topic.Name))
	}
	SortTopics(topic.Members)
	return topic
}

// Value returns m as scripts see it.
func (m *Module) Value(owner string) starlark.Value { return namespace{module: m, owner: owner} }

func (m *Module) key() string { return m.Name }

// namespace is a Module as scripts see it.
type namespace struct {
	Opaque
	module *Module
	owner  string
}

func (n namespace) name() string        { return qualify(n.owner, n.module.Name) }
func (n namespace) Topic() Topic        { return n.module.Topic(n.owner) }
func (n namespace) String() string      { return "<module " + n.name() + ">" }
func (n namespace) Type() string        { return "module" }
func (n namespace) AttrNames() []string { return slices.Sorted(maps.Keys(n.module.members())) }

func (n namespace) Attr(name string) (starlark.Value, error) {
	if member, ok := n.module.members()[name]; ok {
		return member.Value(n.name()), nil
	}
	return nil, starlark.NoSuchAttrError("module " + n.name() + " has no ." + name)
}
