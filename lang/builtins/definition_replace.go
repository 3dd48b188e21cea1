package builtins

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

const replaceDoc = "Returns a copy with some fields changed. A path reaches those deeper down.\n\n" +
	"\ttree.replace({\"trunk_placer.base_height\": 7}, ignore_vines=True)\n" +
	"\tpatch.replace({\"placement[0].count\": 3, \"placement[rarity_filter].chance\": 8})\n\n" +
	"Brackets hold an index, or the type of one item. A named definition that a path leads into becomes an inline copy."

// A pathEdit gives a new value to what a path leads to.
type pathEdit struct {
	path  string
	steps []string // that are still to take: field names, and indexes in their brackets
	value starlark.Value
}

var (
	pathStep  = regexp.MustCompile(`[^.\[\]]+|\[[^\[\]]+\]`)
	wholePath = regexp.MustCompile(`^[^.\[\]]+(\.[^.\[\]]+|\[[^\[\]]+\])*$`)
)

func (d definition) replace(c *bind.Call) (starlark.Value, error) {
	var edits []pathEdit
	for _, argument := range append(slices.Clone(c.Args[0].(starlark.Tuple)), c.Args[1]) {
		dict, ok := argument.(*starlark.Dict)
		if !ok {
			return nil, fmt.Errorf(`got %s, want fields by keyword, or a dict such as {"trunk_placer.base_height": 7}`, bind.Brief(argument))
		}
		for key, value := range dict.Entries() {
			path, _ := starlark.AsString(key)
			if !wholePath.MatchString(path) {
				return nil, fmt.Errorf(`got the path %s, want one such as "placement[0].count"`, bind.Brief(key))
			}
			edits = append(edits, pathEdit{path, pathStep.FindAllString(path, -1), value})
		}
	}
	return pathEditor{sessionOf(c).constructing()}.editDefinition(d, "", edits)
}

// A pathEditor rebuilds a value from the inside out. All the edits of one definition are
// made together, since its fields may be valid only together, as a minimum and a maximum are.
type pathEditor struct{ codec codec.Codec }

// edit returns v with the edits made. At is the path that led to it.
func (p pathEditor) edit(v starlark.Value, at string, edits []pathEdit) (starlark.Value, error) {
	if i := slices.IndexFunc(edits, func(e pathEdit) bool { return len(e.steps) == 0 }); i >= 0 {
		if len(edits) > 1 {
			return nil, fmt.Errorf("got both %s and %s, want one change to each part", edits[i].path, edits[(i+1)%len(edits)].path)
		}
		return edits[i].value, nil
	}
	switch v := v.(type) {
	case definition:
		return p.editDefinition(v, at, edits)
	case stateValue:
		properties, err := p.editKeys(new(starlark.Dict), at, edits)
		if err != nil {
			return nil, err
		}
		edited, err := withProperties(v.state, properties)
		return edited, atPath(at, err)
	case *starlark.Dict:
		changed, err := p.editKeys(v, at, edits)
		if err != nil {
			return nil, err
		}
		return v.Union(changed), nil
	case *starlark.List, starlark.Tuple:
		return p.editItems(slices.Collect(starlark.Elements(v.(starlark.Iterable))), at, edits)
	}
	return nil, fmt.Errorf("%s is %s, which has no %s", at, bind.Brief(v), edits[0].steps[0])
}

func (p pathEditor) editDefinition(d definition, at string, edits []pathEdit) (starlark.Value, error) {
	var fields record
	if slices.ContainsFunc(edits, func(e pathEdit) bool { return len(e.steps) > 1 }) {
		for _, m := range codec.Unmodelled(d.def) {
			fields.put(m.Key, valueOf(m.Value))
		}
		for _, attribute := range codec.Attributes(d.def) {
			fields.put(attribute.Field.Name, valueOf(attribute.Value))
		}
	}
	changed, err := p.editKeys(fields.dict(), at, edits)
	if err != nil {
		return nil, err
	}
	tree, err := treeOf(changed)
	if err != nil {
		return nil, atPath(at, err)
	}
	if key := d.family().TypeKey; at != "" && key != "" && tree.Get(key) != nil {
		return nil, fmt.Errorf("%s.%s cannot change, since each type has its own fields; give %s a new value", at, key, at)
	}
	edited, err := p.codec.Replace(d.def, tree)
	return definitionOrError(edited, atPath(at, err))
}

// editKeys returns the new value of each key that the edits lead through.
func (p pathEditor) editKeys(old *starlark.Dict, at string, edits []pathEdit) (*starlark.Dict, error) {
	var changed record
	for _, group := range groupEdits(edits, func(i int) string { return keyIn(old, edits[i].steps[0]) }) {
		key := group.key
		if strings.HasPrefix(key, "[") {
			return nil, fmt.Errorf("%s is no list, so it has no %s", at, key)
		}
		value, found, _ := old.Get(starlark.String(key)) // a string can always be hashed
		if !found && len(group.edits[0].steps) > 0 {
			keys := fieldNamesIn(old)
			hint := cmp.Or(suggest.Hint(key, keys), "; want one of "+strings.Join(keys, ", "))
			return nil, atPath(at, fmt.Errorf("unknown field %q%s", key, strings.TrimSuffix(hint, "; want one of ")))
		}
		value, err := p.edit(value, strings.TrimPrefix(at+"."+key, "."), group.edits)
		if err != nil {
			return nil, err
		}
		changed.put(key, value)
	}
	return changed.dict(), nil
}

// keyIn returns a key as the dict spells it, where that differs only by the game's namespace.
func keyIn(dict *starlark.Dict, key string) string {
	keys := fieldNamesIn(dict)
	i := slices.IndexFunc(keys, func(other string) bool { return resource.Qualify(other) == resource.Qualify(key) })
	if i < 0 || slices.Contains(keys, key) {
		return key
	}
	return keys[i]
}

func (p pathEditor) editItems(items []starlark.Value, at string, edits []pathEdit) (starlark.Value, error) {
	indexes := make([]int, len(edits))
	for i, e := range edits {
		var err error
		indexes[i], err = indexIn(items, e.steps[0])
		if err != nil {
			return nil, atPath(at, err)
		}
	}
	for _, group := range groupEdits(edits, func(i int) int { return indexes[i] }) {
		var err error
		items[group.key], err = p.edit(items[group.key], fmt.Sprintf("%s[%d]", at, group.key), group.edits)
		if err != nil {
			return nil, err
		}
	}
	return starlark.NewList(items), nil
}

// indexIn finds the item that a step selects: by its index, which may count from the end, or by its type.
func indexIn(items []starlark.Value, step string) (int, error) {
	selector, isIndex := strings.CutPrefix(strings.TrimSuffix(step, "]"), "[")
	if !isIndex {
		return 0, fmt.Errorf("got the field %s of a list, want an index such as [0]", step)
	}
	if i, err := strconv.Atoi(selector); err == nil {
		if i < -len(items) || i >= len(items) {
			return 0, fmt.Errorf("got the index %d, and the list has %s", i, console.Plural(len(items), "item"))
		}
		return (i + len(items)) % len(items), nil
	}
	types := make([]string, len(items))
	for i, item := range items {
		if d, ok := item.(definition); ok {
			types[i] = d.def.Meta().Type().Name
		}
	}
	name := resource.Short(selector)
	first := slices.Index(types, name)
	if first < 0 {
		return 0, fmt.Errorf("no item has the type %s%s", name, suggest.Hint(name, types))
	}
	if next := slices.Index(types[first+1:], name); next >= 0 {
		return 0, fmt.Errorf("items %d and %d both have the type %s; give an index", first, first+1+next, name)
	}
	return first, nil
}

// An editGroup is the edits that take the same next step, with that step taken.
type editGroup[K comparable] struct {
	key   K
	edits []pathEdit
}

func groupEdits[K comparable](edits []pathEdit, keyOf func(i int) K) (groups []editGroup[K]) {
	places := map[K]int{}
	for i, e := range edits {
		key := keyOf(i)
		if _, seen := places[key]; !seen {
			places[key] = len(groups)
			groups = append(groups, editGroup[K]{key: key})
		}
		e.steps = e.steps[1:]
		groups[places[key]].edits = append(groups[places[key]].edits, e)
	}
	return groups
}

func fieldNamesIn(dict *starlark.Dict) (keys []string) {
	for _, key := range dict.Keys() {
		text, _ := starlark.AsString(key) // those of definitions are all strings
		keys = append(keys, text)
	}
	return keys
}

func atPath(path string, err error) error {
	if path == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}
