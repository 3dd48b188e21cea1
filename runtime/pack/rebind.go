package pack

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
)

// A rebinder is the Resolver of an opened pack with edits. A definition holds those that
// it names, so one that names an edited definition is decoded again to hold that instead.
type rebinder struct {
	*Builder
	bound map[fileKey]codec.Definition
}

// Definition implements codec.Resolver.
func (r *rebinder) Definition(f *codec.Family, id string) (codec.Definition, error) {
	key := fileKey{f.Registry, id}
	if def := r.bound[key]; def != nil {
		return def, nil
	}
	def, err := r.boundDefinition(f, id)
	if err != nil {
		return nil, err
	}
	r.bound[key] = def // which ends a cycle; saving refuses it
	if !r.isStale(def) {
		return def, nil
	}
	tree, err := codec.Encode(def)
	if err != nil {
		return nil, err
	}
	fresh, err := datapack.NewCodec(r, nil).DecodeFile(f, id, tree)
	if err != nil {
		delete(r.bound, key)
		return nil, err
	}
	r.bound[key] = codec.Located(fresh, id, def.Meta().Source())
	return r.bound[key], nil
}

// isStale reports whether def names something that has since been replaced. One that has
// been removed stays in it, so that the definition can still be fetched and mended.
func (r *rebinder) isStale(def codec.Definition) (stale bool) {
	codec.Walk(def, func(part codec.Definition) bool {
		meta := part.Meta()
		if part == def || meta.ID() == "" {
			return !stale
		}
		if current, err := r.Definition(meta.Type().Family, meta.ID()); err == nil && current != part {
			stale = true
		}
		return false
	})
	return stale
}
