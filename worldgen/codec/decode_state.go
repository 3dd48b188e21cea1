package codec

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// block decodes a block's id.
func (d *Decoder) block(n *jsontree.Node) (block.Block, bool) {
	if s, ok := n.Value.(block.State); ok {
		return s.Block(), true
	}
	id, ok := d.ID(n)
	if !ok {
		return 0, false
	}
	s, ok := d.blockNamed(id, nil, n)
	return s.Block(), ok
}

// blockNamed returns a block's default state. A mod's block becomes a
// placeholder with the given properties.
func (d *Decoder) blockNamed(id string, properties map[string]string, n *jsontree.Node) (block.State, bool) {
	if b, ok := block.Lookup(id); ok {
		return b.Default(), true
	}
	if resource.InGame(id) {
		p := Problem{Code: UnknownID, Message: "unknown block " + id, BuiltIn: true}
		if d.codec.RetiredBlock != nil {
			p.Suggest(d.codec.RetiredBlock(id))
		}
		if p.Suggestion == "" && d.codec.Resolver != nil && d.codec.Resolver.Exists("tags/"+BlockRegistry, id) == nil {
			p.Fix = "that is a tag, which is written #" + id + " where one may stand"
		} else if p.Suggestion == "" {
			p.Suggest(suggest.Closest(id, block.Names()))
		}
		d.reportProblem(n, p)
		return block.Air, false
	}
	s, err := block.Placeholder(id, properties)
	if err != nil {
		d.Fail(n, err)
		return block.Air, false
	}
	message := id + " is a mod's block; a solid placeholder stands in for it"
	d.WarnOf(n, Problem{Code: UnknownID, Message: message, Modded: true, ModdedID: id})
	return s, true
}

func (d *Decoder) state(n *jsontree.Node) block.State {
	if s, ok := n.Value.(block.State); ok {
		return s
	}
	if n.Kind == jsontree.String && d.Scripted() {
		s, err := d.codec.ParseState(n.Text)
		if err != nil {
			d.Fail(n, err)
		}
		return s
	}
	id, name, ok := d.stateID(n, "block")
	if !ok {
		return block.Air
	}
	properties := map[string]string{}
	for _, m := range membersOf(n.Get("properties")) {
		properties[m.Key] = m.Value.Text
	}
	s, ok := d.blockNamed(id, properties, name)
	if !ok || s.Block().IsPlaceholder() {
		return s
	}
	return withProperties(d, s, n.Get("properties"))
}

func (d *Decoder) fluidState(n *jsontree.Node) block.FluidState {
	id, name, ok := d.stateID(n, "fluid")
	if !ok {
		return block.FluidState{}
	}
	fluid, ok := d.fluidNamed(id, name)
	if !ok {
		return block.FluidState{}
	}
	return withProperties(d, block.DefaultFluidState(fluid), n.Get("properties"))
}

func (d *Decoder) fluidNamed(id string, n *jsontree.Node) (block.Fluid, bool) {
	names := block.NoFluid.Names()
	i := slices.Index(names, resource.Short(id))
	if i < 0 && !resource.InGame(id) {
		message := id + " is a mod's fluid, which hzsh cannot place"
		d.reportProblem(n, Problem{Code: UnknownID, Message: message, Modded: true, ModdedID: id})
		return block.NoFluid, false
	}
	if i < 0 {
		message := fmt.Sprintf("unknown fluid %s, want %s", id, oneOf(names))
		d.reportProblem(n, Problem{Code: UnknownID, Message: message, BuiltIn: true})
		return block.NoFluid, false
	}
	return block.Fluid(i), true
}

// stateID reads the id of a state in either form, and returns its node too.
func (d *Decoder) stateID(n *jsontree.Node, kind string) (id string, name *jsontree.Node, ok bool) {
	name = n
	if n.Kind == jsontree.Object {
		name = n.Get("id")
	}
	switch {
	case n.Get("Name") != nil && name == nil:
		d.report(n, InvalidValue, "got a state with Name, want one with id", "26.3 writes Name and Properties as id and properties")
	case !name.Is(jsontree.String):
		d.Want(n, "a "+kind+` state: an id, or {"id": ..., "properties": ...}`)
	case strings.Contains(name.Text, "["):
		d.report(name, InvalidValue, fmt.Sprintf("got %s, want an id without brackets", describe(name)),
			`write {"id": ..., "properties": {...}}`)
	default:
		id, ok = d.ID(name)
	}
	return id, name, ok
}

// withProperties sets each property that it can. The game passes over the
// others in silence, so in a file they are only worth a warning.
func withProperties[S interface {
	Set(key, value string) (S, error)
}](d *Decoder, s S, properties *jsontree.Node) S {
	complain := func(n *jsontree.Node, message string) {
		if d.Scripted() {
			d.Reject(n, "%s", message)
		} else {
			d.Warn(n, InvalidValue, message+"; the game keeps the default", "")
		}
	}
	if properties != nil && properties.Kind != jsontree.Object {
		complain(properties, fmt.Sprintf("got %s, want an object of properties", describe(properties)))
	}
	for _, m := range membersOf(properties) {
		if m.Value != properties.Get(m.Key) {
			continue // null, or repeated later
		}
		if m.Value.Kind != jsontree.String && !d.Scripted() {
			complain(m.Value, fmt.Sprintf("got %s for %s, want a string", describe(m.Value), m.Key))
		} else if changed, err := s.Set(m.Key, m.Value.Text); err != nil {
			complain(m.Value, err.Error())
		} else {
			s = changed
		}
	}
	return s
}

func membersOf(n *jsontree.Node) []jsontree.Member {
	if n == nil {
		return nil
	}
	return n.Members[:min(len(n.Members), MaxList)]
}
