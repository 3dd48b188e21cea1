package mod

import (
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

func TestConditions(t *testing.T) {
	const (
		there   = `{'type': 'neoforge:mod_loaded', 'modid': 'lab'}`
		absent  = `{'type': 'neoforge:mod_loaded', 'modid': 'create'}`
		config  = `{'type': 'lab:config'}`
		noForge = `{'type': 'forge:false'}`
		noMods  = `{'condition': 'fabric:all_mods_loaded', 'values': ['lab', 'create']}`
	)
	neo := func(list string) string { return `'neoforge:conditions': [` + list + `]` }
	or := func(list string) string { return neo(`{'type': 'neoforge:or', 'values': [` + list + `]}`) }
	for _, c := range []struct {
		loader        Loader
		release, keys string
		want          Outcome
		says          string // in the reason, an error or a warning
	}{
		{NeoForge, "1.21.1", neo(there), Holds, ""},
		{NeoForge, "1.21.1", neo(there + "," + absent), Fails, "the mod create is not loaded"},
		{NeoForge, "1.21.1", neo(`{'type': 'neoforge:not', 'value': ` + there + `}`), Fails, "the mod lab is loaded"},
		{NeoForge, "1.21.1", neo(there + "," + config), Undecided, "lab:config"},
		{NeoForge, "1.21.1", neo(config + "," + absent), Fails, "create"},
		{NeoForge, "1.21.1", or(config + "," + there), Holds, ""},
		{NeoForge, "1.21.1", or(config + "," + absent), Undecided, "lab:config"},
		{NeoForge, "1.21.1", or(""), Fails, ""},
		{NeoForge, "1.21.1", neo(`{'type': 'neoforge:item_exists', 'item': 'create:cog'}`), Fails, "create"},
		{NeoForge, "1.21.1", neo(`{'type': 'neoforge:item_exists', 'item': 'lab:cog'}`), Undecided, ""},
		{NeoForge, "1.21.1", neo(`{'type': 'neoforge:tag_empty', 'tag': 'c:x'}`), Undecided, "error: tag_empty"},
		{NeoForge, "1.21.1", neo(`{'type': 'neoforge:mod_load'}`), Undecided, "error: unknown condition"},
		{NeoForge, "1.21.1", neo(`{'type': 'neoforge:mod_loaded'}`), Undecided, `error: neoforge:mod_loaded is missing "modid"`},
		{NeoForge, "1.21.1", neo(noForge), Undecided, "error: got the condition"},
		{Fabric, "1.21.1", neo(absent), Holds, ""},
		{NoLoader, "1.21.1", neo(absent), Fails, "create"},
		{Forge, "1.20.1", `'forge:conditions': [` + noForge + `]`, Fails, ""},
		{Forge, "1.21.1", `'forge:condition': ` + noForge, Fails, ""},
		{Forge, "1.21.1", `'forge:conditions': [` + noForge + `]`, Holds, "warning: Forge for 1.21 ignores"},
		{Quilt, "1.21.1", `'fabric:load_conditions': [` + noMods + `]`, Fails, "create"},
		{Fabric, "1.20.1", `'fabric:load_conditions': [` + noMods + `]`, Holds, "warning: Fabric for 1.20 ignores"},
		{Fabric, "1.21.1", `'fabric:load_conditions': {'condition': 'fabric:any_mods_loaded', 'values': ['create', 'lab']}`, Holds, ""},
		{Fabric, "1.21.1", `'fabric:load_conditions': [{}]`, Undecided, "warning: got an object"},
		{Fabric, "1.21.1", `'predicate': {'type': 'lithostitched:loader', 'loader': 'neoforge'}`, Fails, "the loader is Fabric"},
		{Fabric, "1.21.1", `'predicate': {'type': 'lithostitched:pack_format', 'supported_formats': [41, 48]}`, Holds, ""},
		{Fabric, "1.21.4", `'predicate': {'type': 'lithostitched:pack_format', 'supported_formats': [41, 48]}`, Fails, "61"},
		{Fabric, "1.21.1", `'predicate': {'type': 'minecraft:solid'}`, Holds, ""},
	} {
		root, err := jsontree.Parse("f", []byte("{"+strings.ReplaceAll(c.keys, "'", `"`)+"}"))
		if err != nil {
			t.Fatal(err)
		}
		v := Environment{Loader: c.loader, Format: upgrade.FormatOf(c.release), Mods: []string{"lab"}}.JudgeFile(root)
		said := v.Reason
		for _, p := range v.Errors {
			said += " error: " + p.Message
		}
		for _, p := range v.Warnings {
			said += " warning: " + p.Message
		}
		unwanted := strings.Contains(said, ": ") && !strings.Contains(c.says, ": ")
		if v.Outcome != c.want || !strings.Contains(said, c.says) || unwanted {
			t.Errorf("%v %s %s: got %d, %q; want %d, %q", c.loader, c.release, c.keys, v.Outcome, said, c.want, c.says)
		}
	}
}
