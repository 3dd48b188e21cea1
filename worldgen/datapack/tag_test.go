package datapack

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/worldgen/codec"
)

func blockTags(tags map[string]string) files {
	pack := files{}
	for name, content := range tags {
		pack["data/lab/tags/block/"+name+".json"] = content
	}
	return current(pack)
}

func TestTagsMergeInOrder(t *testing.T) {
	l := load(t, blockTags(map[string]string{
		"outer":    tagOf(`"sand", "#lab:inner", "stone", "#lab:inner", {"id": "nothing", "required": false}, {"id": "#lab:no", "required": false}`),
		"inner":    tagOf(`"stone", "minecraft:sand", "dirt"`),
		"replaced": tagOf(`"stone"`),
		"mods":     tagOf(`"mod:ore", {"id": "absent:ore", "required": false}`),
		"loop":     tagOf(`"ice", {"id": "#lab:loop", "required": false}`),
	}), blockTags(map[string]string{
		"inner":    tagOf(`{"id": "clay"}`),
		"replaced": `{"replace": true, "values": ["ice"]}`,
	}).with("data/minecraft/tags/block/dirt.json", tagOf(`"clay"`)))
	wantTag(t, l, "lab:outer", "sand stone dirt clay")
	wantTag(t, l, "lab:replaced", "ice")
	wantTag(t, l, "lab:mods", "mod:ore")
	wantTag(t, l, "lab:loop", "ice")
	wantTag(t, l, "#dirt", "dirt coarse_dirt rooted_dirt clay")
}

func TestManyLargeFilesAreBounded(t *testing.T) {
	large := `{"values": [], "padding": "` + strings.Repeat(",", maxValues-10) + `"}`
	l := load(t, blockTags(map[string]string{"all": tagOf(`"#lab:a", "#lab:b", "#lab:c"`), "a": large, "b": large, "c": large}))
	_, err := l.Tag(Blocks, "lab:all")
	wantError(t, err, "more than the limit of 384 MiB")
}

func TestFaultyTags(t *testing.T) {
	tags := map[string]string{
		"a": tagOf(`"#lab:b"`), "b": tagOf(`"#lab:a"`),
		"typo": tagOf(`"sand", "stoen"`), "uses_typo": tagOf(`"#lab:typo"`),
		"comment": "// mine\n" + tagOf(""), "shape": `["stone"]`, "entry": tagOf("5"),
	}
	for i := range codec.MaxDepth + 1 {
		tags[fmt.Sprint("deep", i)] = tagOf(fmt.Sprintf(`"#lab:deep%d"`, i+1))
	}
	l := load(t, blockTags(tags))
	for id, want := range map[string]string{
		"lab:a":         "b.json:1:13: values[0]: references go round in a circle: #lab:a → #lab:b → #lab:a",
		"lab:uses_typo": "typo.json:1:21: values[1]: block minecraft:stoen does not exist; did you mean minecraft:stone?",
		"lab:comment":   "comment.json:1:1: got a comment",
		"lab:shape":     `got nothing for "values"`,
		"lab:entry":     "got 5, want an id",
		"lab:deep0":     "deeper than the limit of 256",
		"lab:typpo":     "block tag lab:typpo does not exist; did you mean lab:typo?",
		"wool_stairs_x": "hzsh has no game data: ask the host for the data",
	} {
		_, err := l.Tag(Blocks, id)
		wantError(t, err, want)
	}
	sound, _ := l.Tag(Blocks, "lab:typo")
	wantList(t, sound, "sand")
}

func TestTagWithMissingMemberMatchesNothing(t *testing.T) {
	l := load(t, lab(files{
		"tags/block/soil": tagOf(`"stone", "#c:stones"`),
		"feature/f":       `{"type": "block_blob", "state": "clay", "can_place_on": {"type": "not", "predicate": {"type": "matching_block_tag", "tag": "lab:soil"}}}`,
	}))
	if changes := placeOn(t, l, "stone", "lab:f", 64); len(changes) == 0 {
		t.Error("stone still matches the tag")
	}
	l.wantWarning(t, "the game drops #lab:soil, so it matches nothing")
	l.wantWarning(t, "block tag c:stones does not exist")
}
