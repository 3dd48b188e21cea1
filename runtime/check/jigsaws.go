package check

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/layout"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/structure"
)

// A jigsawCheck follows jigsaw structures through their pools and templates. The
// game looks none of that up before it builds one, and then at most logs what is amiss.
type jigsawCheck struct {
	*worldCheck
	poolsByID map[string]sourced[layout.Pool]
	aliases   map[string]bool               // of all structures
	jigsaws   map[string][]structure.Jigsaw // by template; no entry if it cannot be read
}

// A poolTemplate is a structure file that some pool places.
type poolTemplate struct {
	file    *datapack.File
	jigsaws []structure.Jigsaw
	err     error
}

func (w *worldCheck) checkJigsaws() {
	j := jigsawCheck{w, map[string]sourced[layout.Pool]{}, w.aliasNames(), map[string][]structure.Jigsaw{}}
	var files []*datapack.File
	for _, pool := range w.pools {
		if pool.id != "" {
			j.poolsByID[pool.id] = pool
		}
		files = append(files, j.templatesOf(pool)...)
	}
	files = resource.Distinct(files)
	for t := range survey.InOrder(w.ctx, w.request.Jobs, slices.Values(files), readTemplate) {
		j.checkTemplate(t)
	}
	for _, s := range w.structures {
		if jigsaw, ok := s.value.(*layout.Jigsaw); ok && w.authored[s.file] {
			j.checkStart(jigsaw, s.file)
			j.checkAliasTargets(jigsaw, s.file)
		}
	}
}

// aliasNames goes by the text of the files, since a mod's structures and modifiers have aliases too.
func (w *worldCheck) aliasNames() map[string]bool {
	names := maps.Clone(w.namedInModifiers())
	for _, file := range w.liveFiles() {
		if file.Registry == datapack.Structures || file.Registry == datapack.StructureSets {
			root, _ := file.Original()
			for n := range root.All() {
				names[idIn(n.Get("alias"))] = true
			}
		}
	}
	return names
}

// templatesOf returns the authors' templates that a pool places, and reports the missing ones.
func (j jigsawCheck) templatesOf(pool sourced[layout.Pool]) (files []*datapack.File) {
	for _, entry := range pool.value.Elements {
		if entry.Value.Element == nil {
			continue
		}
		for _, name := range entry.Value.Element.Templates() {
			file := j.registry.File(datapack.Templates, name.ID)
			if file != nil && !file.Pack.Vanilla {
				files = append(files, file)
			} else if file == nil && j.authored[pool.file] {
				j.reportMissingTemplate(name, pool.file)
			}
		}
	}
	return files
}

func (j jigsawCheck) reportMissingTemplate(name dated.Name, from *datapack.File) {
	for _, p := range j.absence(datapack.Templates, name.ID, from) {
		message := "the template " + name.ID + " does not exist, so this piece has no blocks and nothing attaches to it"
		j.add(j.at(name.Place, Warning, codec.UnknownID, message, p.Fix))
	}
}

// absence returns the problem with an id that a file names, if nothing has the id.
func (j jigsawCheck) absence(registry, id string, from *datapack.File) codec.Problems {
	return problemsOf(trustingResolver{j.registry, j.worldCheck, from.Pack}.Exists(registry, id))
}

func readTemplate(_ context.Context, file *datapack.File) poolTemplate {
	data, err := file.Bytes()
	if err != nil {
		return poolTemplate{file: file, err: err}
	}
	jigsaws, err := structure.ReadJigsaws(bytes.NewReader(data))
	return poolTemplate{file, jigsaws, err}
}

func (j jigsawCheck) checkTemplate(t poolTemplate) {
	if t.err != nil {
		message := fmt.Sprintf("the template cannot be read (%v), so the game logs an error and builds nothing of it", t.err)
		j.add(about(t.file, Warning, codec.InvalidValue, message, "save it again with a structure block"))
		return
	}
	j.jigsaws[t.file.ID] = t.jigsaws
	if !j.authored[t.file] {
		return
	}
	for _, jigsaw := range t.jigsaws {
		if j.aliases[jigsaw.Pool] {
			continue
		}
		if fault, fix := j.faultOf(jigsaw.Pool, t.file); fault != "" {
			message := "a jigsaw block names the pool " + jigsaw.Pool + ", which " + fault + attachesNothing
			j.add(about(t.file, Warning, jigsawDeadEnd, message, fix))
		}
	}
}

const attachesNothing = ", so the game logs a warning and attaches nothing there"

// faultOf says why nothing can be attached from a pool, in words that follow "which", or returns "".
func (j jigsawCheck) faultOf(id string, from *datapack.File) (fault, fix string) {
	const meantEmpty = "name " + layout.EmptyPool + " if nothing is meant to attach"
	if absence := j.absence(datapack.TemplatePools, id, from); len(absence) > 0 {
		if absence[0].Suggestion == "" {
			return "does not exist", "add the pool, or " + meantEmpty
		}
		return "does not exist", absence[0].Fix
	}
	pool, isKnown := j.poolsByID[id]
	if !isKnown || id == layout.EmptyPool {
		return "", ""
	}
	if hasNoElements(&pool.value) {
		return "has no elements", "give it some, or " + meantEmpty
	}
	fallback := pool.value.Fallback
	if fallback.ID != layout.EmptyPool && hasNoElements(j.poolOf(fallback.ID, fallback.Inline)) {
		return "has a fallback without elements", "make its fallback " + layout.EmptyPool
	}
	return "", ""
}

// poolOf returns the pool that a field names or writes out, or nil if that is unknown.
func (j jigsawCheck) poolOf(id string, inline *layout.Pool) *layout.Pool {
	if pool, isKnown := j.poolsByID[id]; isKnown {
		return &pool.value
	}
	return inline
}

// hasNoElements is false of a pool whose list is missing, which has been reported.
func hasNoElements(pool *layout.Pool) bool {
	return pool != nil && pool.Elements != nil && len(pool.Elements) == 0
}

func (j jigsawCheck) checkAliasTargets(jigsaw *layout.Jigsaw, file *datapack.File) {
	for _, alias := range jigsaw.PoolAliases {
		for _, target := range alias.Targets() {
			if fault, fix := j.faultOf(target.ID, file); fault != "" {
				message := "an alias gives the pool " + target.ID + ", which " + fault + attachesNothing
				j.add(j.at(target.Place, Warning, jigsawDeadEnd, message, fix))
			}
		}
	}
}

// checkStart looks for what keeps the first piece from being placed. In a file
// that overrides the game's, no size or no pieces is how a structure is switched off.
func (j jigsawCheck) checkStart(jigsaw *layout.Jigsaw, file *datapack.File) {
	start := jigsaw.StartPool
	pool := j.poolOf(start.ID, start.Inline)
	isOwn := !resource.InGame(file.ID)
	switch {
	case jigsaw.Size == 0 && isOwn:
		size := nodeAt(file, jigsaw.Source()).Get("size")
		message := "with a size of 0 the game places no piece, not even the first"
		j.add(j.at(size.Place, Warning, structureEmpty, message, "give it a size of at least 1"))
	case pool == nil || j.aliases[start.ID]:
	case hasNoElements(pool) && isOwn:
		message := "the start pool has no elements, so the structure never generates"
		j.add(j.at(start.Place, Warning, structureEmpty, message, "give the pool an element"))
	case jigsaw.StartJigsawName != nil:
		j.checkStartName(*jigsaw.StartJigsawName, pool)
	}
}

func (j jigsawCheck) checkStartName(name dated.Name, pool *layout.Pool) {
	var lacking, others []string
	for _, entry := range pool.Elements {
		if entry.Value.Element == nil || len(entry.Value.Element.Templates()) == 0 {
			continue
		}
		id := entry.Value.Element.Templates()[0].ID
		jigsaws, isRead := j.jigsaws[id]
		if !isRead || slices.ContainsFunc(jigsaws, func(jigsaw structure.Jigsaw) bool { return jigsaw.Name == name.ID }) {
			continue
		}
		lacking = append(lacking, id)
		for _, jigsaw := range jigsaws {
			others = append(others, jigsaw.Name)
		}
	}
	if len(lacking) == 0 {
		return
	}
	message := fmt.Sprintf("no jigsaw block is named %s in %s, so the game logs an error and builds nothing from that start",
		name.ID, listText(resource.Distinct(lacking)))
	fix := "add such a jigsaw block, or remove start_jigsaw_name"
	if len(others) > 0 {
		fix = "the names there are " + listText(resource.Distinct(others))
	}
	j.add(j.at(name.Place, Warning, structureEmpty, message, fix))
}
