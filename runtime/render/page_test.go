package render

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/runtime/output"
	"hzsh/testdata/browsertest"
	"hzsh/worldgen/block"
)

// Specified: the page shows the totem, whose three writes are known. It is also
// tried at a second position, where a filter turns it away.
func TestPageInABrowser(t *testing.T) {
	b := browsertest.New(t)
	const markup = `</script><img src=x onerror="document.title='run'">`
	w := meadow(t)
	strange, err := block.Placeholder("lab:strange", map[string]string{"note": markup})
	must(t, err)
	must(t, w.Set(t.Context(), pos(8, ground+3, 8), strange))
	s := place(t, w, pos(8, ground+1, 8), strings.Replace(totem, `"placement": []`, `"placement": [
		{"type": "fixed_placement", "positions": [[8, 65, 8], [10, 64, 6]]},
		{"type": "block_predicate_filter", "predicate": {"type": "matching_blocks", "blocks": "air"}}]`, 1))
	s.Title = markup
	path := filepath.Join(t.TempDir(), "é run.html")
	must(t, WriteFile(t.Context(), output.Target{Path: path}, Options{}, s))
	b.Open(path)

	want := func(selector string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if got := b.Text(selector); !strings.Contains(got, part) {
				t.Errorf("%s: got %q, want %q in it", selector, got, part)
			}
		}
	}
	// aim clicks where the middle of a block is drawn.
	aim := func(x, y, z int) {
		t.Helper()
		var at [2]float64
		_, err := fmt.Sscan(b.Eval(`{
			const { camera, run, stage: { canvas } } = hzsh.viewer, m = camera.matrix(run, canvas.width, canvas.height);
			const p = [...run.fromWorld([%d, %d, %d]).map((n) => n + 0.5), 1];
			[1, -1].map((sign, row) => 0.5 + sign * p.reduce((sum, n, i) => sum + n * m[4 * i + row], 0) / 2).join(" ")
		}`, x, y, z), &at[0], &at[1])
		must(t, err)
		b.Drag("#stage", at, at)
	}
	showsGold := func() bool {
		return b.Eval(`{
			const { gl, canvas: { width, height } } = hzsh.viewer.stage, p = new Uint8Array(4 * width * height);
			gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, p);
			p.filter((red, i) => i %% 4 === 0 && red > 200 && p[i + 1] > 170 && p[i + 2] < 100).length > 1000
		}`) == "true"
	}

	want("#title", markup)
	want("#funnel", "2 → 1", "grass_block")
	if !showsGold() {
		t.Error("the gold block is not drawn")
	}
	aim(8, ground+3, 8)
	want("#inspector", "minecraft:gold_block", "at 8,67,8", "lab:strange", "<img src=x", "write 3, by block_column")

	b.Click("#back")
	want("#now", "2 of 3", "oak_log[axis=y] at 8,66,8")
	want("#inspector h3", "lab:strange")
	want("#tree .current", "write oak_log[axis=y] at 8,66,8")
	if showsGold() {
		t.Error("the gold block is drawn before it is written")
	}
	b.Click("#tree .write")
	want("#now", "1 of 3")
	b.Click("#play")
	want("#now", "3 of 3")

	aim(10, ground, 6)
	want("#inspector .bad", "matching_blocks")
	b.Drag("#top", [2]float64{0.5, 0.01}, [2]float64{0.5, 0.4})
	want("#top-value", "y 65")
	if showsGold() {
		t.Error("the gold block is drawn above the cut")
	}

	camera := func() string { return b.Eval(`JSON.stringify(hzsh.viewer.camera)`) }
	first := camera()
	b.Drag("#stage", [2]float64{0.6, 0.7}, [2]float64{0.8, 0.75})
	orbited := camera()
	b.Mouse("mouseWheel", "#stage", 0.6, 0.7, browsertest.Object{"deltaX": 0, "deltaY": -200})
	for camera() == orbited {
		b.Settle()
	}
	zoomed := camera()
	other := place(t, meadow(t), pos(9, ground+1, 8), totem)
	data, err := PageData(t.Context(), Options{}, other)
	must(t, err)
	b.Eval(`hzsh.load(%q)`, data)
	want("#now", "gold_block at 9,67,8")
	want("#top-value", "y 65")
	if orbited == first || camera() != zoomed {
		t.Errorf("got cameras %s, %s after a drag, %s after a zoom and %s after a load", first, orbited, zoomed, camera())
	}

	if images := b.Eval(`document.images.length`); images != "0" || len(b.Requests) != 1 || len(b.Complaints) > 0 {
		t.Errorf("got %s images, requests %q and complaints %q, want only the request for the page", images, b.Requests, b.Complaints)
	}
}
