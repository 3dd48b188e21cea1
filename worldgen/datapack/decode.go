package datapack

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// maxChain bounds a chain of references. A level of features takes two: the
// feature and the placed feature. Density functions nest twice as deep, and take one.
const maxChain = 2*codec.MaxDepth + 8

// decoded is the outcome of decoding one resource.
type decoded struct {
	def codec.Definition
	err error
}

// Definition returns a named member of a family that has a registry. The same id
// always gives the same pointer. An id that does not exist gives a
// *codec.Problem, and a faulty resource codec.Problems.
func (r *Registry) Definition(f *codec.Family, id string) (codec.Definition, error) {
	id = resource.Qualify(id)
	if result, ok := r.finished(key{f.Registry, id}); ok {
		return result.def, result.err
	}
	r.decoding.Lock()
	defer r.decoding.Unlock()
	return (&session{Registry: r}).Definition(f, id)
}

func (r *Registry) finished(k key) (decoded, bool) {
	result, ok := r.decoded.Load(k)
	if !ok {
		return decoded{}, false
	}
	return result.(decoded), true
}

// session is the Resolver while one resource and all that it refers to are
// decoded. Sessions take turns, so that two cannot wait on each other.
type session struct {
	*Registry
	open []key // what is being decoded, outermost first

	// Once a chain has closed on itself or grown too long, a failure depends on
	// where the session began. Such failures are kept here, not in the Registry,
	// so that no answer depends on what was asked before.
	local map[key]decoded
}

func (s *session) Definition(f *codec.Family, id string) (codec.Definition, error) {
	k := key{f.Registry, id}
	result, ok := s.finished(k)
	if !ok {
		result, ok = s.local[k]
	}
	if ok {
		return result.def, result.err
	}
	if err := s.refuse(k); err != nil {
		if s.local == nil {
			s.local = map[key]decoded{}
		}
		return nil, err
	}
	s.open = append(s.open, k)
	result.def, result.err = s.decode(f, id)
	s.open = s.open[:len(s.open)-1]
	if result.err != nil && s.local != nil {
		s.local[k] = result
	} else {
		s.decoded.Store(k, result)
	}
	return result.def, result.err
}

// refuse tells why the chain of references cannot go on to k, if it cannot.
func (s *session) refuse(k key) error {
	if start := slices.Index(s.open, k); start >= 0 {
		var ring []string
		for _, link := range s.open[start:] {
			ring = append(ring, Noun(link.registry)+" "+link.id)
		}
		return cycle(ring)
	}
	if len(s.open) == maxChain {
		limit := codec.MaxDepth
		for _, link := range s.open {
			limit = max(limit, Schema.FamilyIn(link.registry).MaxDepth)
		}
		return &codec.Problem{Code: codec.OverLimit, Message: fmt.Sprintf("references nest deeper than the limit of %d levels", limit)}
	}
	return nil
}

func (s *session) decode(f *codec.Family, id string) (codec.Definition, error) {
	if f == generator.NoiseSettings && s.Has(NoiseSettings, id) && s.File(NoiseSettings, id) == nil {
		// What is built in is only an outline.
		return nil, &codec.Problem{
			Code: codec.UnknownID, NeedsGameData: true,
			Message: "the noise settings " + id + " are not built in", Fix: s.noGameData(),
		}
	}
	if f == density.Functions && !s.Has(Densities, id) {
		if tree, original := s.DensityCopy(id); tree != nil {
			return s.decodeCopy(id, tree, original)
		}
	}
	tree, err := s.definitionTree(f, id)
	if err != nil {
		return nil, err
	}
	return s.codec(s).DecodeFile(f, id, s.modifyTree(f.Registry, id, tree))
}

// decodeCopy gives the copy no id, since the game would know none: it is written out
// wherever it is encoded. Its faults and its notes are those of the original.
func (s *session) decodeCopy(id string, tree *jsontree.Node, original string) (codec.Definition, error) {
	if original == "" { // it stood in noise settings, whose spawn targets now name it
		return s.codec(s).DecodeFile(density.Functions, id, tree)
	}
	if _, err := s.Definition(density.Functions, original); err != nil {
		return nil, err
	}
	def, err := s.codec(s).DecodeFile(density.Functions, original, tree)
	if err != nil {
		return nil, err
	}
	return codec.Aliased(def, id), nil
}

// definitionTree is tree, but it also finds a dimension that only the normal world preset has.
func (r *Registry) definitionTree(f *codec.Family, id string) (*jsontree.Node, error) {
	if f == generator.Dimensions {
		_, tree, err := r.dimensionTree(id, (*File).whole)
		return tree, err
	}
	return r.tree(f.Registry, id)
}
