package datapack

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Tag returns the members of a registry's tag: in order, each once, with nested
// tags expanded. The slice is shared and must not be changed.
//
// A tag that does not exist gives a *codec.Problem. One that the game would drop,
// for a missing member say, gives codec.Problems, and the members that are sound.
func (s *Stack) Tag(registry, id string) ([]string, error) {
	e, err := s.expansion(registry, id)
	return e.members, err
}

func (s *Stack) expansion(registry, id string) (*expansion, error) {
	id = resource.Split(id).Full()
	return s.tags.Try(key{registry, id}, func() (*expansion, error) {
		e := &expansion{stack: s, registry: registry, expanded: new(int), seen: map[string]bool{}}
		if err := s.Exists(TagsOf(registry), id); err != nil {
			return e, err
		}
		e.expand(id)
		if len(e.problems) > 0 {
			return e, e.problems
		}
		return e, nil
	})
}

// expansion is the flattening of one tag.
type expansion struct {
	stack    *Stack
	registry string
	members  []string
	expanded *int     // tags so far. One that is removed, or optional and dropped, may be expanded many times
	partial  []string // see LoaderTagsIn
	problems codec.Problems
	seen     map[string]bool // members, and tags with their "#"
	open     []string        // the tags being expanded, outermost first
}

func (e *expansion) expand(id string) {
	*e.expanded++
	e.seen["#"+id] = true
	e.open = append(e.open, "#"+id)
	start := len(e.members)
	for _, entry := range e.entries(id) {
		var err error
		if entry.removes {
			err = e.remove(entry.Node, start)
		} else {
			err = e.add(entry.Node)
		}
		if err != nil {
			e.problems = append(e.problems, problemsAt(entry.Node, "#"+id, err)...)
		}
	}
	e.open = e.open[:len(e.open)-1]
}

// entries merges the tag's files. An overlay's file stands in for that of its
// own pack, and the game's file for the built-in one.
func (e *expansion) entries(id string) []tagEntry {
	versions := e.stack.files[TagsOf(e.registry)][id]
	entries := e.loaderEntries(id)
	if len(versions) == 0 || !versions[0].Pack.Vanilla {
		for _, member := range builtinTag(e.registry, id) {
			entries = append(entries, tagEntry{Node: jsontree.NewString(member)})
		}
	}
	for i, file := range versions {
		overlays := func(later *File) bool { return later.Pack == file.Pack && later.writtenID() == file.writtenID() }
		if file.HiddenBy != nil || slices.ContainsFunc(versions[i+1:], overlays) {
			continue
		}
		values, replace, problems := readTag(file)
		e.problems = append(e.problems, problems...)
		if replace {
			entries = nil
		}
		for _, value := range values {
			entries = append(entries, tagEntry{Node: value})
		}
		for _, value := range e.stack.removalsIn(file) {
			entries = append(entries, tagEntry{value, true})
		}
	}
	return entries
}

// A tagEntry is one item of a tag's "values", or of its "remove".
type tagEntry struct {
	*jsontree.Node
	removes bool
}

func readTag(file *File) (values []*jsontree.Node, replace bool, problems codec.Problems) {
	root, err := file.use()
	if err != nil {
		return nil, false, problemsAt(nil, file.ID, err)
	}
	list, flag := root.Get("values"), root.Get("replace")
	switch {
	case !list.Is(jsontree.Array):
		return nil, false, problemsAt(cmp.Or(list, root), "#"+file.ID, fmt.Errorf(`got %s for "values", want a list`, list.Describe()))
	case flag != nil && flag.Kind != jsontree.Bool:
		return nil, false, problemsAt(flag, "#"+file.ID, fmt.Errorf("got %s, want true or false", flag.Describe()))
	}
	return list.Items, flag != nil && flag.Text == "true", nil
}

// add takes in one entry: an id, a #tag, or {"id": ..., "required": false}.
func (e *expansion) add(entry *jsontree.Node) error {
	name, required := cmp.Or(entry.Get("id"), entry), entry.Get("required")
	if name.Kind != jsontree.String || required != nil && required.Kind != jsontree.Bool {
		return fmt.Errorf(`got %s, want an id, a #tag or {"id": ..., "required": false}`, entry.Describe())
	}
	member, err := resource.Parse(name.Text)
	id := member.Full()
	optional := required != nil && required.Text == "false"
	switch {
	case err != nil:
		return err
	case member.Tag:
		return e.addTag(id, optional)
	case e.seen[id]:
		return nil
	case !e.stack.Has(e.registry, id) && !e.isModBlock(id, optional):
		return e.missing(e.registry, id, optional)
	}
	e.seen[id] = true
	e.members = append(e.members, id)
	return nil
}

// isModBlock decides whether to believe in a block or a fluid that only a mod's code could
// confirm. An optional one counts if some pack in the stack is the mod's.
func (e *expansion) isModBlock(id string, optional bool) bool {
	namespace := resource.Split(id).Namespace
	if !inCode(e.registry) || namespace == resource.Minecraft {
		return false
	}
	return !optional || e.stack.namespaces[namespace] || e.stack.HasMod(namespace)
}

func (e *expansion) addTag(id string, optional bool) error {
	start := slices.Index(e.open, "#"+id)
	switch {
	case start >= 0 && !optional:
		return cycle(e.open[start:])
	case e.seen["#"+id]:
		return nil
	case !e.stack.Has(TagsOf(e.registry), id):
		return e.missing(TagsOf(e.registry), id, optional)
	case *e.expanded > codec.MaxNodes:
		message := fmt.Sprintf("the tag leads to more than the limit of %d tags", codec.MaxNodes)
		return &codec.Problem{Code: codec.OverLimit, Message: message}
	case len(e.open) == codec.MaxDepth:
		return &codec.Problem{Code: codec.OverLimit, Message: fmt.Sprintf("tags nest deeper than the limit of %d levels", codec.MaxDepth)}
	}
	if !optional {
		e.expand(id)
		return nil
	}
	// An optional tag that the game drops is as good as missing, and takes nothing with it.
	trial := *e
	trial.seen, trial.problems = maps.Clone(e.seen), nil
	trial.expand(id)
	if len(trial.problems) == 0 {
		trial.problems = e.problems
		*e = trial
	}
	return nil
}

// maxExplained bounds the missing members of a tag that get a suggestion, which
// is slow, and a message.
const maxExplained = 100

func (e *expansion) missing(registry, id string, optional bool) error {
	if optional || len(e.problems) >= maxExplained {
		return nil
	}
	return e.stack.Exists(registry, id)
}
