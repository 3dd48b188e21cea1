package builtins

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/internal/source"
	"hzsh/lang/interp"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// This file notes the calls that made a world what it is, so that run.save_test can write them out.

// A step is one such call. The steps form a list, latest first. None ever changes, so forks share them.
type step struct {
	previous *step // nil for the call that made the world, and where the earlier calls are not known
	length   int   // of the list from the world's making to here; 0 if they are not known

	call        source.Call
	makesWorld  bool               // it is a method whose result is the world from here on
	definitions []codec.Definition // among its arguments
	unwritable  error              // why an argument cannot be written as Starlark
}

// A recipe leads to a world's latest step, which is nil if its calls are not all known.
type recipe struct{ latest *step }

// The bounds on what is worth reading in a test. A world with more behind it is saved in a file.
const (
	maxSteps        = 100
	maxStepElements = 100
)

// A pathArgument is a path from the working folder, embedded in a call.
type pathArgument string

// newStep notes a call before it is made, since that may change its arguments.
func newStep(callee string, params []bind.Param, c *bind.Call) *step {
	s := &step{call: source.Call{Callee: callee}}
	for i, p := range params {
		if c.Args[i] == nil || p.Name == "jobs" {
			continue
		}
		a := source.Argument{Value: s.note(c.Args[i], 0)}
		if p.Default != "" {
			a.Keyword = p.Name
		}
		if path, isText := c.Args[i].(starlark.String); isText && p.Name == "path" {
			a.Value = jsontree.Embed(pathArgument(path))
		}
		s.call.Arguments = append(s.call.Arguments, a)
	}
	return s
}

// note returns a copy of an argument as it is now.
func (s *step) note(v starlark.Value, depth int) *jsontree.Node {
	if starlark.Len(v) > maxStepElements && v.Type() != "string" || depth > 2 {
		s.unwritable = fmt.Errorf("a %s that it was given is too large to write out", v.Type())
		return nil
	}
	switch v := v.(type) {
	case *stream:
		if v.made == nil || v.made.unwritable != nil || v.rand.Draws() > 0 {
			s.unwritable = errors.New("its stream had been used before; place it with a new one, such as streams.legacy(1)")
			return nil
		}
		return jsontree.Embed(v.made.call)
	case *layoutValue:
		return jsontree.Embed(source.Code(v.call))
	case definition:
		s.definitions = append(s.definitions, v.def)
	case starlark.Tuple, *starlark.List:
		var items []*jsontree.Node
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			items = append(items, s.note(item, depth+1))
		}
		if v.Type() == "tuple" && len(items) > 1 {
			return jsontree.Embed(codec.Tuple(items))
		}
		return jsontree.NewArray(items...)
	}
	tree, err := treeOf(v)
	if err != nil {
		s.unwritable = fmt.Errorf("it was given a %s, which cannot be written out", v.Type())
	}
	return tree
}

// follow puts s after an earlier step, unless that is not known or the list would be too long.
func (s *step) follow(previous *step) {
	if previous != nil && previous.length < maxSteps {
		s.previous = previous
		s.length = previous.length + 1
	}
}

// continueWith makes a step the latest, if the list that ends in it is whole.
func (r *recipe) continueWith(s *step) {
	r.latest = nil
	if s.length > 0 && s.unwritable == nil {
		r.latest = s
	}
}

// steps returns the list that ends in s, oldest first.
func (s *step) steps() []*step {
	var steps []*step
	for each := s; each != nil; each = each.previous {
		steps = append(steps, each)
	}
	slices.Reverse(steps)
	return steps
}

// noted returns functions of a module that also note their calls, in the world or the stream that they make.
func noted(module string, makers ...*bind.Func) (members []bind.Member) {
	for _, f := range makers {
		noting := *f
		noting.Do = func(c *bind.Call) (starlark.Value, error) {
			s := newStep(module+"."+f.Name, f.Params, c)
			s.length = 1
			result, err := f.Do(c)
			switch result := result.(type) {
			case worldValue:
				result.recipe.continueWith(s)
			case *stream:
				result.made = s
			}
			return result, err
		}
		members = append(members, &noting)
	}
	return members
}

// changingMethods are those of a world that change it, or return a changed copy.
var changingMethods = []string{"set", "fill", "replace", "set_biome", "paste", "place", "decorate", "settle", "fork", "scripted", "undo"}

// notedMethods returns a world's methods, of which those that change it also note their calls.
func notedMethods(methods []worldMethod) []worldMethod {
	for i, m := range methods {
		if slices.Contains(changingMethods, m.Name) {
			methods[i].Do = func(w worldValue, c *bind.Call) (starlark.Value, error) {
				before := w.Revision()
				result, err := w.callNoted(m, c)
				if w.Revision() != before {
					interp.NoteChange(c.Thread)
				}
				return result, err
			}
		}
	}
	return methods
}

func (w worldValue) callNoted(m worldMethod, c *bind.Call) (starlark.Value, error) {
	before := w.recipe.latest
	if before == nil && m.Returns != "run" {
		return m.Do(w, c)
	}
	s := newStep("world."+m.Name, m.Params, c)
	s.follow(before)
	result, err := m.Do(w, c)
	if err != nil {
		return result, err
	}
	switch result := result.(type) {
	case worldValue:
		s.makesWorld = true
		if len(s.call.Arguments) == 0 { // a plain copy
			s = before
		}
		result.recipe.continueWith(s)
		return result, nil
	case runValue:
		if result.What != nil { // it may have been named by its id
			s.definitions = append(s.definitions, result.What)
		}
		w.recipe.continueWith(s)
		result.step = s
		return result, nil
	}
	if m.Name != "undo" {
		w.recipe.continueWith(s)
	} else if result == starlark.True {
		w.recipe.latest = before.previous
	}
	return result, nil
}

// stepOf returns the call that makes the world which a command's flags describe.
func stepOf(spec worldspec.Spec) *step {
	s := &step{length: 1}
	add := func(keyword string, value *jsontree.Node) {
		s.call.Arguments = append(s.call.Arguments, source.Argument{Keyword: keyword, Value: value})
	}
	addText := func(keyword, text string) {
		if text != "" {
			add(keyword, jsontree.NewString(text))
		}
	}
	addNumber := func(keyword string, n *int32) {
		if n != nil {
			add(keyword, jsontree.NewInt(int64(*n)))
		}
	}
	switch {
	case spec.Generated != nil:
		s.call.Callee = "worlds.generate"
		addText("preset", spec.Generated.WorldPreset)
	case spec.Path != "":
		s.call.Callee = "worlds.open"
		add("", jsontree.Embed(pathArgument(spec.Path)))
	case spec.Layers != nil:
		s.call.Callee = "worlds.flat"
		addText("", spec.TerrainText())
	default:
		s.call.Callee = "worlds.preset"
		addText("", cmp.Or(spec.Preset, "flat"))
	}
	if spec.HasSeed {
		add("seed", jsontree.NewInt(spec.Seed))
	}
	addText("dimension", spec.Dimension)
	if spec.Generated == nil {
		addNumber("sea_level", spec.SeaLevel)
	}
	if spec.Generated == nil && spec.Path == "" {
		addText("biome", spec.Biome)
		addNumber("min_y", spec.MinY)
		addNumber("height", spec.Height)
	}
	addNumber("light", spec.Light)
	return s
}
