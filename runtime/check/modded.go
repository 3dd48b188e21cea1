package check

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// This file settles what to say of an id that the packs do not define, but that a mod may.

// judgeModded is for a type or a block of another namespace, which only code can define.
// That is as it should be if the mod is sure to be there.
func (c *checker) judgeModded(f Finding, written string) Finding {
	id := resource.Split(written)
	loader, _ := mod.ParseLoader(id.Namespace) // none, for any other namespace
	inUse := c.registry.Loader()
	switch {
	case f.Code == codec.UnknownType && loader != mod.NoLoader && len(f.pack.Manifests) > 0 && !inUse.Runs(loader):
		f.Severity = Error
		f.Message += ", which " + inUse.String() + " cannot read"
	case c.isSureOf(f.pack, id.Namespace):
		f.Severity = Note
		f.Fix = ""
	case misspellsNamespace(written, resource.Qualify(id.Path)):
		f.Severity = Error
		f.Fix = "did you mean minecraft:" + id.Path + "?"
	default:
		f.Severity = Warning
		f.Message += "; the game refuses it without " + providerOf(id)
	}
	return f
}

// misspellsNamespace reports whether an id's namespace is nearly that of another id, which may be "".
func misspellsNamespace(written, meant string) bool {
	got, want := resource.Split(written).Namespace, resource.Split(meant).Namespace
	return meant != "" && got != want && suggest.Closest(got, []string{want}) != ""
}

// isSureOf reports whether a pack can count on the mod of a namespace. A mod whose
// id hzsh cannot find may require anything.
func (c *checker) isSureOf(pack *datapack.Pack, namespace string) bool {
	if namespace == resource.Minecraft { // what is written at the place is not the id itself
		return c.registry.Modded()
	}
	isNamed := func(m *mod.Manifest) bool { return len(m.IDs) > 0 && m.IDs[0] != mod.Unresolved }
	return c.registry.HasMod(namespace) || pack.Mod && !slices.ContainsFunc(pack.Manifests, isNamed)
}

func providerOf(id resource.ID) string {
	switch {
	case id.Namespace == resource.Minecraft:
		return "a mod"
	case mod.IsLoaderID(id.Full()):
		return "a mod loader"
	}
	return "the mod " + id.Namespace
}

// mayBeProvided reports whether a missing file may come with a mod that has not been
// loaded here: the packs are meant for a modded game, and none has files in its namespace.
func (c *checker) mayBeProvided(pack *datapack.Pack, written string) bool {
	id := resource.Split(written)
	switch {
	case id.Tag && mod.IsLoaderID(written), c.registry.LacksRequiredMod(id.Namespace):
		return true
	case id.Namespace == resource.Minecraft || c.registry.HasNamespace(id.Namespace) || pack.IsMod(id.Namespace):
		return false
	}
	return c.registry.Modded()
}

// judgeForeign is for a missing file that mayBeProvided.
func (c *checker) judgeForeign(f Finding, written string) Finding {
	id := resource.Split(written)
	if c.registry.HasMod(id.Namespace) || c.registry.LacksRequiredMod(id.Namespace) {
		f.Severity = Note
		f.Message += " here, and is taken to come with the mod " + id.Namespace + ", which is required"
		f.Fix = "load that mod too"
		return f
	}
	f.Severity = Warning
	f.Message += " here; the game refuses it without " + providerOf(id)
	f.Fix = `require the mod, or name it through a tag with "required": false`
	return f
}

// checkModMembers reports the required entries of a block or fluid tag that are a mod's.
func (c *checker) checkModMembers(file *datapack.File) {
	registry := taggedRegistry(file)
	if registry != datapack.Blocks && registry != datapack.Fluids || file.Pack.Vanilla {
		return
	}
	root, _ := file.Tree()
	for _, entry := range root.Get("values").Children() {
		name := requiredName(entry)
		if id := resource.Split(name); name != "" && !id.Tag && id.Namespace != resource.Minecraft {
			message := name + " is a mod's " + registry
			f := c.judgeModded(c.at(entry.Place, Note, codec.UnknownID, message, ""), name)
			if f.Severity == Warning {
				f.Message = message + "; the game drops the whole tag without " + providerOf(id)
				f.Fix = `write it as {"id": ..., "required": false}`
			}
			c.add(f)
		}
	}
}

// requiredName returns the id or #tag of a tag's entry, or "" if that is optional or malformed.
func requiredName(entry *jsontree.Node) string {
	if required := entry.Get("required"); required != nil && required.Text == "false" {
		return ""
	}
	if names := namesIn(entry); len(names) > 0 {
		return names[0]
	}
	return ""
}

// isLoadCondition reports whether an unknown key is Lithostitched's predicate.
func isLoadCondition(file *datapack.File, p *codec.Problem) bool {
	root, _ := file.Original()
	return p.Path == "predicate" && mod.HasPredicate(root)
}
