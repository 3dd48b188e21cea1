package savedata

import (
	"errors"
	"fmt"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/resource"
)

// stateTag returns a state as the current version stores it in a template.
func stateTag(s block.State) nbt.Compound {
	tag := nbt.Compound{"id": nbt.String(s.Block().Name())}
	if pairs := s.Pairs(); len(pairs) > 0 {
		properties := nbt.Compound{}
		for _, pair := range pairs {
			properties[pair.Key] = nbt.String(pair.Value)
		}
		tag["properties"] = properties
	}
	return tag
}

// PaletteTag returns the list that [Version.Palette] reads.
func PaletteTag(states []block.State) nbt.List {
	var list nbt.List
	for _, s := range states {
		list.Items = append(list.Items, stateTag(s))
	}
	return list
}

// Palette reads a list of states that version v stored. An entry is a block's
// id, which means its default state, or a compound of id and properties, or one
// of Name and Properties as before 26.3. An unknown block becomes a placeholder.
func (v Version) Palette(list nbt.List) ([]block.State, error) {
	states := make([]block.State, len(list.Items))
	for i, entry := range list.Items {
		state, err := v.PaletteEntry(entry)
		if err != nil {
			return nil, fmt.Errorf("palette[%d]: %w", i, err)
		}
		states[i] = state
	}
	return states, nil
}

// PaletteEntry reads one entry of such a list.
func (v Version) PaletteEntry(tag nbt.Tag) (block.State, error) {
	switch entry := tag.(type) {
	case nbt.String:
		return v.state(string(entry), map[string]string{})
	case nbt.Compound:
		id := entry.Text("id")
		values := entry.Compound("properties")
		if id == "" {
			id = entry.Text("Name")
			values = entry.Compound("Properties")
		}
		properties := make(map[string]string, len(values))
		for key := range values {
			properties[key] = values.Text(key)
		}
		return v.state(id, properties)
	}
	return block.Air, fmt.Errorf("got %s, want string or compound", tag.Kind())
}

// ParseState reads a state that version v stored as text, as schematics do:
// minecraft:oak_log[axis=x].
func (v Version) ParseState(text string) (block.State, error) {
	id, rest, _ := strings.Cut(text, "[")
	pairs, _, _ := strings.Cut(rest, "]")
	properties := map[string]string{}
	for pair := range strings.SplitSeq(pairs, ",") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			properties[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	return v.state(id, properties)
}

// state returns the current state for an id and properties that version v stored. Like
// the game, it keeps the default for a property that is missing or has a bad value.
func (v Version) state(id string, properties map[string]string) (block.State, error) {
	id, err := resource.ParseFull(id)
	if err != nil {
		return block.Air, err
	}
	if resource.Split(id).Path == "" {
		return block.Air, errors.New("got a block without an id")
	}
	id = v.upgrade(id, properties)
	b, ok := block.Lookup(id)
	if !ok {
		return block.Placeholder(id, properties)
	}
	s := b.Default()
	for _, p := range b.Properties() {
		if value, given := properties[p.Name()]; given {
			s, _ = s.WithValue(p, value)
		}
	}
	return s, nil
}
