//go:build unix

package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder in which the browser tests leave pictures of each page")

type browser struct {
	t   *testing.T
	ctx context.Context
}

// openBrowser starts the program that TEST_BROWSER names, such as chromium.
func openBrowser(t *testing.T, more ...chromedp.ExecAllocatorOption) browser {
	if os.Getenv("TEST_BROWSER") == "" {
		t.Skip("TEST_BROWSER is not set")
	}
	options := append(more, chromedp.ExecPath(os.Getenv("TEST_BROWSER")), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WSURLReadTimeout(time.Minute))
	for _, name := range strings.Fields("disable-quic disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		options = append(options, chromedp.Flag(name, true))
	}
	if os.Geteuid() == 0 { // or it will not start
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return browser{t, ctx}
}

func (b browser) holds(expression string) bool {
	b.t.Helper()
	holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
	must(b.t, err)
	return holds
}

func (b browser) waitForText(selector, text string) {
	b.t.Helper()
	waitFor(b.t, text+" in "+selector, func() bool {
		return b.holds(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, text))
	})
}

// checkSizes makes sure that the style applies, and that a television and a phone need no sideways scrolling.
func (b browser) checkSizes(name string) {
	b.t.Helper()
	for _, size := range [][2]int64{{375, 812}, {1920, 1080}} {
		must(b.t, chromedp.Do(b.ctx, chromedp.EmulateViewport(size[0], size[1])))
		if !b.holds(`getComputedStyle(document.body).margin.startsWith("0px") && document.documentElement.scrollWidth <= innerWidth`) {
			b.t.Errorf("%s does not fit a width of %d", name, size[0])
		}
		if *screenshots != "" {
			time.Sleep(600 * time.Millisecond) // for the cards to turn
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			must(b.t, err)
			must(b.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprint(name, "-", size[0], ".png")), picture, 0o600))
		}
	}
}

const markup = `<img src=x onerror=window.ran=1><script>window.ran=1</script>&amp;`

func TestBrowserKeepsTheBoardUpToDate(t *testing.T) {
	b, dir := openBrowser(t), t.TempDir()
	play := func(name, hand string, at time.Time) {
		appendTo(t, filepath.Join(dir, "a.jsonl"), fmt.Sprintf(`{"name":%q,"hand":"%s|QdJd9c2s2h","time":%q}`+"\n", name, hand, at.Format(time.RFC3339Nano)))
	}
	args := []string{"--rules", "holdem", "--window", "10s", "--top", "5", "--checkpoint", t.TempDir(), dir}
	board := startBoard(t, "127.0.0.1:0", args...)
	must(t, chromedp.Do(b.ctx, chromedp.Navigate(board.url)))
	b.holds("window.neverReloaded = true")
	b.waitForText("#status", "Live")
	b.waitForText("main", "No hand yet")
	b.checkSizes("empty")

	// The next window has all of its time ahead.
	start := time.Now().Truncate(10 * time.Second).Add(10 * time.Second)
	time.Sleep(time.Until(start))
	play("amy", "AsKs", start)
	b.waitForText(".leader", "amy")
	b.waitForText(".clock", "left")
	play(markup, "QsQh", start)
	b.waitForText(".leader", markup)
	b.waitForText("ol", "amy")

	b.waitForText("aside", markup)
	b.waitForText("main", "No hand yet")
	b.checkSizes("rolled-over")

	board.kill()
	b.waitForText("#alert", "Connection lost")
	b.checkSizes("lost")
	startBoard(t, strings.Trim(strings.TrimPrefix(board.url, "http:"), "/"), args...)
	play("bo", "2c2d", time.Now())
	b.waitForText("#board", "bo\n")
	b.waitForText("aside", markup)
	if !b.holds(`window.neverReloaded && !window.ran && !document.querySelector("img") && document.querySelector("#alert").hidden`) {
		t.Error("the page was reloaded, ran a name, or still warns")
	}
}

func TestBrowserKeepsManyWindowsUpToDate(t *testing.T) {
	first, path := openBrowser(t), filepath.Join(t.TempDir(), "a.txt")
	appendTo(t, path, "amy AAKKQ\n")
	board := startBoard(t, "127.0.0.1:0", "--top", "1", path)
	must(t, chromedp.Do(first.ctx, chromedp.Navigate(board.url)))
	windows := []browser{first}
	for range 7 {
		ctx, stop := chromedp.NewContext(first.ctx)
		t.Cleanup(stop)
		must(t, chromedp.Do(ctx, chromedp.Navigate(board.url)))
		windows = append(windows, browser{t, ctx})
	}
	for _, window := range windows {
		window.waitForText("#status", "Live")
	}
	appendTo(t, path, "bo A2345\n")
	for _, window := range windows {
		window.waitForText(".leader", "bo")
		window.waitForText("#status", "Live · 2 read")
	}
}

func TestBrowserSaysThatTheFeedHasEnded(t *testing.T) {
	b := openBrowser(t)
	must(t, chromedp.Do(b.ctx, chromedp.Navigate(startBoard(t, "127.0.0.1:0", "--top", "1", "-").url)))
	b.waitForText("#status", "Feed ended")
}

func TestBrowserFitsBoardsAndReports(t *testing.T) {
	for scheme, flags := range map[string][]chromedp.ExecAllocatorOption{"light": nil, "dark": {chromedp.Flag("force-dark-mode", true)}} {
		b, dir := openBrowser(t, flags...), t.TempDir()
		hands := filepath.Join(dir, "hands.csv")
		var text strings.Builder
		for i, line := range strings.Fields(string(output(t, "generate", "-n", "4000", "--rules", "holdem", "--format", "csv")))[1:] {
			fmt.Fprintf(&text, "%s,%d,%s\n", line, 1+i%7, time.Now().Add(-time.Duration(i/500)*time.Hour).Format(time.RFC3339))
		}
		appendTo(t, hands, "name,hand,board,table,time\n"+text.String()+markup+",AsKs,QsJsTs2c3c,7,"+time.Now().Add(-7*time.Hour).Format(time.RFC3339)+"\n")

		for name, question := range map[string]string{"one": "--top 1", "top": "--top 8", "tables": "--top 1 --group-by table", "tops": "--top 8 --group-by table"} {
			board := startBoard(t, "127.0.0.1:0", strings.Fields("--rules holdem --window 1h "+question+" "+hands)...)
			board.rowsAfter(4001)
			must(t, chromedp.Do(b.ctx, chromedp.Navigate(board.url)))
			b.waitForText("#status", "4,001")
			b.checkSizes(scheme + "-board-" + name)
			if !b.holds("document.documentElement.scrollHeight <= innerHeight") {
				t.Errorf("%s does not fit a television", question)
			}
			board.kill()
		}
		for name, command := range map[string]string{
			"rank": "rank --rules holdem --group-by table --top 5 " + hands, "stats": "stats --rules holdem " + hands,
			"audit": "audit --all ../../codec/internal/history/testdata/pokerstars-cash.txt ../../docs/examples/club", "standings": "standings ../../docs/examples/club",
			"hero": "standings --by bb_per_100 ../../docs/examples/sessions", "results": "results ../../docs/examples/nights ../../docs/examples/season.csv",
			"league": "league --best 2 ../../docs/examples/nights",
		} {
			page := filepath.Join(dir, name+".html")
			_ = showdown(t, append(strings.Fields(command), "-o", page)...).Run() // an audit may find a fault
			must(t, chromedp.Do(b.ctx, chromedp.Navigate("file://"+page)))
			b.checkSizes(scheme + "-" + name)
			if name == "rank" {
				b.waitForText("main", markup)
			}
			if !b.holds(`document.querySelector("` + cmp.Or(map[string]string{"hero": "polyline", "results": "td", "league": "td"}[name], ".bar rect") + `") && !document.querySelector("img, script") && !performance.getEntriesByType("resource").length`) {
				t.Errorf("the report of %s has no chart, or has more than itself", name)
			}
		}
	}
}
