package datapack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file reads the biome modifiers of a stack. modify.go applies them.

// A Modifier is one file of a loader's or of Lithostitched's, ready to be applied.
type Modifier struct {
	mod.Modifier
	File     *File
	Entries  []biome.Entry  // the placed features that it adds or removes
	Problems codec.Problems // for which the game would refuse it
	Warnings codec.Problems

	// Skipped says why hzsh does not apply it, or is "". Partial lists the loader's tags among
	// its biomes: it is applied only to those members that the packs name.
	Skipped string
	Partial []string
}

// Modifiers returns those that the stack's loader reads, in the order in which it applies them.
func (r *Registry) Modifiers() []*Modifier {
	return r.modifiers.Get(func() []*Modifier {
		var all []*Modifier
		for _, folder := range []string{r.loader.ModifierFolder(), mod.LithostitchedModifiers} {
			for _, file := range r.inOrderOfRegistration(folder) {
				all = append(all, r.readModifier(file))
			}
		}
		slices.SortStableFunc(all, func(a, b *Modifier) int { return cmp.Compare(r.turn(a), r.turn(b)) })
		return all
	})
}

// turn is lower for a modifier that acts earlier. Forge and NeoForge make every
// addition before any removal, and pay no heed to Lithostitched's priorities.
func (r *Registry) turn(m *Modifier) int {
	switch {
	case r.loader.ModifierFolder() == "":
		return m.Priority
	case m.Action == mod.RemoveFeatures || m.Action == mod.RemoveCarvers:
		return 1
	}
	return 0
}

// inOrderOfRegistration sorts a registry's files as the game does: by path, with its
// extension, and only then by namespace. The order of packs plays no part.
func (s *Stack) inOrderOfRegistration(registry string) (files []*File) {
	if len(s.files[registry]) == 0 {
		return nil
	}
	for _, id := range s.IDs(registry) {
		files = append(files, s.File(registry, id))
	}
	slices.SortFunc(files, func(a, b *File) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.namespace, b.namespace))
	})
	return files
}

func (r *Registry) readModifier(file *File) *Modifier {
	m := &Modifier{File: file}
	root, err := file.use()
	if err == nil {
		resolver := modifierResolver{r, m}
		c := NewCodec(resolver, func(p *codec.Problem) { m.Warnings = append(m.Warnings, p) })
		m.Modifier, err = mod.DecodeModifier(c, file.Registry, file.ID, root)
	}
	if err == nil && m.Action == mod.AddCarvers && root.Get("step") == nil && file.Pack.Format < upgrade.FormatOf("1.21.2") {
		err = codec.Problems{invalid(root, `missing step, which must be "air" before 1.21.2`)}
	}
	switch {
	case err != nil:
		m.Problems = problemsAt(new(jsontree.Node), file.ID, err)
		m.Skipped = "it cannot be read"
	case m.Action == mod.NeedsCode:
		m.Skipped = "its type, " + m.Type + ", needs the mod's code"
	case m.Action == mod.ChangesTerrain:
		m.Skipped = "hzsh does not follow " + m.Type
	case r.leavesOutLoaderTag(root.Get("biomes")):
		m.Skipped = "it leaves out biomes by " + m.Partial[0] + ", whose members only the loader knows"
	case m.Action == mod.AddFeatures || m.Action == mod.RemoveFeatures:
		r.listFeatures(m)
	}
	if m.Skipped != "" {
		m.Biomes = nil
	}
	return m
}

// leavesOutLoaderTag reports whether a set of biomes has, under a not, a tag that hzsh knows only in part.
func (r *Registry) leavesOutLoaderTag(set *jsontree.Node) bool {
	for n := range set.All() {
		if codec.LoaderSetType(n) != "not" {
			continue
		}
		for inner := range n.All() {
			if strings.HasPrefix(inner.Text, "#") && len(r.LoaderTagsIn(Biomes, inner.Text)) > 0 {
				return true
			}
		}
	}
	return false
}

func (r *Registry) listFeatures(m *Modifier) {
	set := m.Features
	if codec.LoaderSetType(set) != "" {
		ids, err := codec.DecodeIDs(r.Codec(), m.File.ID, PlacedFeatures, set)
		if err != nil {
			m.Problems = problemsAt(set, m.File.ID, err)
		}
		set = &jsontree.Node{Kind: jsontree.Array}
		for _, id := range ids {
			set.Items = append(set.Items, &jsontree.Node{Kind: jsontree.String, Text: id, Place: m.Features.Place})
		}
	}
	l := lister{registry: r, listing: &biome.Listing{Biome: m.File.ID}}
	step := 0 // it goes only into the names of features that are written out
	if len(m.Steps) > 0 {
		step = m.Steps[0]
	}
	m.Entries = l.entries(step, set)
	m.Problems = append(m.Problems, l.problems...)
}

// A modifierResolver gives one modifier its biomes.
type modifierResolver struct {
	*Registry
	modifier *Modifier
}

// Tag takes a tag that is missing or dropped for an empty one, as the game did before 1.21.2.
func (r modifierResolver) Tag(registry, id string) ([]string, error) {
	m := r.modifier
	m.Partial = resource.Distinct(append(m.Partial, r.LoaderTagsIn(registry, id)...))
	members, err := r.Registry.Tag(registry, id)
	missing, isMissing := errors.AsType[*codec.Problem](err)
	if err == nil || m.File.Pack.Format >= MissingTagsRefused || isMissing && missing.NeedsGameData {
		return members, err
	}
	if isMissing {
		root, _ := m.File.Tree()
		warning := *missing
		warning.Message += ", so the modifier reads it as empty"
		m.Warnings = append(m.Warnings, problemsAt(cmp.Or(tagReference(root, id), root), m.File.ID, &warning)...)
	}
	r.Warn(fmt.Errorf("%s takes #%s for empty: %w", m.File.ID, id, err))
	return nil, nil
}

// tagReference returns the first string under root that is a tag's id after a #, or nil.
func tagReference(root *jsontree.Node, id string) *jsontree.Node {
	for n := range root.All() {
		if n.Is(jsontree.String) && strings.HasPrefix(n.Text, "#") && resource.Split(n.Text).Full() == id {
			return n
		}
	}
	return nil
}

// Rival returns an earlier modifier of Lithostitched's that adds features to a step of some
// biome as m does, and that the game may as well apply after m. It returns nil if there is none.
func (r *Registry) Rival(m *Modifier) *Modifier {
	adds := func(m *Modifier) bool {
		return m.File.Registry == mod.LithostitchedModifiers && m.Action == mod.AddFeatures
	}
	if !adds(m) {
		return nil
	}
	all := r.Modifiers()
	for _, other := range all[:slices.Index(all, m)] {
		if !adds(other) || r.turn(other) != r.turn(m) || !slices.Equal(other.Steps, m.Steps) {
			continue
		}
		if slices.ContainsFunc(m.Biomes, func(id string) bool { return slices.Contains(other.Biomes, id) }) {
			return other
		}
	}
	return nil
}
