//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/twmb/franz-go/pkg/kgo"
)

const markup = `<img src=x onerror=window.ran=1><script>window.ran=1</script>&amp;`

func TestBrowserKeepsTheBoardUpToDate(t *testing.T) {
	t.Parallel()
	b, dir := openChromium(t), t.TempDir()
	play := func(name, hand string, at time.Time) {
		appendTo(t, filepath.Join(dir, "a.jsonl"), fmt.Sprintf(`{"name":%q,"hand":"%s|QdJd9c2s2h","time":%q}`+"\n", name, hand, at.Format(time.RFC3339Nano)))
	}
	args := []string{"--rules", "holdem", "--window", "10s", "--top", "5", "--checkpoint", t.TempDir(), dir}
	board := startBoard(t, "127.0.0.1:0", args...)
	b.open(board.url)
	b.holds("window.neverReloaded = true")
	b.waitForText("#status", "Live")
	b.waitForText("main", "No hand yet")
	b.checkLayout("empty")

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
	b.checkLayout("rolled-over")

	board.kill()
	b.waitForText("#alert", "Connection lost")
	b.checkLayout("lost")
	startBoard(t, strings.Trim(strings.TrimPrefix(board.url, "http:"), "/"), args...)
	play("Bodil", "2c2d", time.Now())
	b.waitForText("#board", "Bodil")
	b.waitForText("aside", markup)
	if !b.holds(`window.neverReloaded && !window.ran && !document.querySelector("img") && document.querySelector("#alert").hidden`) {
		t.Error("the page was reloaded, ran a name, or still warns")
	}
}

func TestBrowserKeepsManyWindowsUpToDate(t *testing.T) {
	first, path := openChromium(t), filepath.Join(t.TempDir(), "a.txt")
	appendTo(t, path, "amy AAKKQ\n")
	board := startBoard(t, "127.0.0.1:0", "--top", "1", path)
	first.open(board.url)
	windows := []browser{first}
	for range 7 {
		ctx, stop := chromedp.NewContext(first.driver.(chromium).ctx)
		t.Cleanup(stop)
		window := browser{t, chromium{ctx}}
		window.open(board.url)
		windows = append(windows, window)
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
	b := openChromium(t)
	b.open(startBoard(t, "127.0.0.1:0", "--top", "1", "-").url)
	b.waitForText("#status", "Feed ended")
}

func TestBrowserShowsABoardOfAKafkaTopic(t *testing.T) {
	b, topic := openChromium(t), fillTopic(t, nil)
	board := startBoard(t, "127.0.0.1:0", "--rules", "holdem", "--group-by", "table", "--top", "1", topic)
	b.open(board.url)
	b.waitForText("main", "No hand yet")

	events := output(t, "generate", "-n", "200", "--rules", "holdem", "--rate", "10000", "--tables", "6")
	producer := producerOf(t, topic)
	send := func(lines ...string) {
		for _, line := range lines {
			must(t, producer.ProduceSync(t.Context(), kgo.StringRecord(line)).FirstErr())
		}
	}
	send(strings.Fields(string(events))...)
	b.waitForText("#status", "Live · 200 read")
	send("no hand", `{"name":"Alexandra Richardson","hand":"AsKs|QsJsTs2c2d","table":"4"}`)
	b.waitForText("main .panel:nth-child(4) .leader", "Alexandra Richardson")
	b.waitForText("#omissions", "1 bad record was skipped")
	b.checkLayout("kafka")
}

// Focus, scrolling and the elements themselves must outlast an update that changes all around them.
func TestBrowserUpdatesTheBoardInPlace(t *testing.T) {
	forEachBrowser(t, func(t *testing.T, b browser) {
		dir := t.TempDir()
		path := filepath.Join(dir, "a.csv")
		appendTo(t, path, "name,hand,table\n")
		for table := 10; table < 50; table++ {
			appendTo(t, path, fmt.Sprint("amy,2479Q,", table, "\n"))
		}
		board := startBoard(t, "127.0.0.1:0", "--group-by", "table", "--top", "3", dir)
		board.rowsAfter(40)
		for round, size := range sizes {
			b.resize(size)
			b.open(board.url)
			b.waitForText("#status", "Live")
			b.holds(`window.link = document.querySelectorAll("main h2 a")[innerWidth < 900 ? 19 : 1]`)
			b.holds(`link.focus(), dispatchEvent(new Event("keydown")), window.place = link.getBoundingClientRect().top, true`)
			name := fmt.Sprint("Newcomer", round)
			appendTo(t, path, fmt.Sprintf("%[1]s,%[2]s,11\n%[1]s,%[2]s,29\n%[1]s,%[2]s,%[3]d\nbad,A,1\n", name, []string{"22345", "33345", "44445", "AAAAK"}[round], 50+round))
			appendTo(t, filepath.Join(dir, name+".txt"), "\x89PNG\r\n\x1a\n"+strings.Repeat("\x00\n", 40_000))
			b.waitForText("main", name)
			b.waitForText("#omissions", name+".txt")
			if !b.holds(`link.isConnected && document.activeElement === link && link.closest(".panel").innerText.includes("` + name + `")`) {
				t.Errorf("at %v, the focus is lost", size)
			}
			if !b.holds(`innerWidth >= 900 || scrollY > 500 && Math.abs(link.getBoundingClientRect().top - place) < 30`) {
				t.Errorf("at %v, the page has jumped", size)
			}
		}
	})
}

func TestBrowserTurnsThePagesOfAWall(t *testing.T) {
	t.Parallel()
	b, path := openChromium(t), filepath.Join(t.TempDir(), "a.csv")
	appendTo(t, path, "name,hand,table\n")
	for table := range 20 {
		appendTo(t, path, fmt.Sprintf("at%d,2479Q,%[1]d\n", table+1))
	}
	b.resize(size{1920, 1080})
	b.open(startBoard(t, "127.0.0.1:0", "--group-by", "table", "--top", "1", path).url)
	b.waitForText("nav", "Page 1 of 2")
	b.waitForText("main", "at16")
	b.waitForText("nav", "Page 2 of 2")
	b.waitForText("main", "at17")
}
