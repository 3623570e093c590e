//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// The load on a live board. Each table is a group in each of two windows.
const (
	liveTables   = 1000
	liveViewers  = 200
	liveRate     = 100_000
	liveInterval = 2 * time.Second
	// leaderPause is no multiple of the interval, so that leaders come at every point of it.
	leaderPause = 5300 * time.Millisecond
)

// live feeds a board at a steady rate, and times how long each new leader takes to reach each viewer.
func (b *bench) live(length time.Duration) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	board, feed, url, err := b.startBoard(ctx)
	if err != nil {
		return err
	}
	defer func() { stop(); _ = board.Wait() }() // it was killed, so its status says nothing

	var leaders leaders
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return b.deal(running, feed, &leaders) })
	for viewer := range liveViewers {
		group.Go(func() error { return watch(running, url, viewer%2 == 0, &leaders) })
	}
	group.Go(func() error {
		defer stop()
		return reportLive(running, url, length, &leaders)
	})
	if err := group.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (b *bench) startBoard(ctx context.Context) (board *exec.Cmd, feed io.Writer, url string, err error) {
	board = exec.CommandContext(ctx, b.showdown, "rank", "--follow", "--listen", "127.0.0.1:0", "--memory", "256MiB",
		"--rules", "holdem", "--input-format", "jsonl", "--group-by", "table", "--window", "1m", "--keep", "2", "--top", "3",
		"--interval", liveInterval.String())
	feed, feedErr := board.StdinPipe()
	log, logErr := board.StderrPipe()
	if err := errors.Join(feedErr, logErr, board.Start()); err != nil {
		return nil, nil, "", err
	}
	lines := bufio.NewReader(log)
	first, _ := lines.ReadString('\n')
	if url = regexp.MustCompile(`http://[\d.:]+/`).FindString(first); url == "" {
		return nil, nil, "", fmt.Errorf("%s said %q", filepath.Base(b.showdown), first)
	}
	go func() { _, _ = lines.WriteTo(os.Stderr) }()
	return board, feed, url, nil
}

// deal passes on generated records, with a new leader among them now and then.
func (b *bench) deal(ctx context.Context, feed io.Writer, leaders *leaders) error {
	dealer := exec.CommandContext(ctx, b.showdown, "generate", "--rules", "holdem", "--rate", strconv.Itoa(liveRate), "--tables", strconv.Itoa(liveTables))
	records, pipeErr := dealer.StdoutPipe()
	if err := errors.Join(pipeErr, dealer.Start()); err != nil {
		return err
	}
	defer func() { _ = dealer.Wait() }()
	text := bufio.NewReaderSize(records, 64<<10)
	for due := time.Now().Add(leaderPause); ; {
		_, err := text.Peek(1)
		if err == nil {
			_, err = io.CopyN(feed, text, int64(text.Buffered()))
		}
		if err == nil && time.Now().After(due) {
			rest, _ := text.ReadBytes('\n') // of the line in hand
			_, err = feed.Write(append(rest, leaders.add(due)...))
			due = due.Add(leaderPause)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("feeding the board: %w", err)
		}
	}
}

// leaders are royal flushes at the first table. Each has a name that sorts before all earlier names.
type leaders struct {
	mu     sync.Mutex
	due    []time.Time
	delays []time.Duration // since the last call of takeDelays
}

func leaderName(i int) string { return fmt.Sprintf("0leader%d", 9_999_999-i) }

// add returns the record of the next leader.
func (l *leaders) add(due time.Time) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.due = append(l.due, due)
	return fmt.Sprintf(`{"name":%q,"hand":"AsKs","board":"QsJsTs2d3c","table":"0001","time":%q}`+"\n",
		leaderName(len(l.due)-1), time.Now().UTC().Format(time.RFC3339Nano))
}

// look returns how many leaders a viewer has seen, now that it has this text too. A leader that a later leader
// or window has replaced counts when its successor shows.
func (l *leaders) look(text []byte, seen int) int {
	l.mu.Lock()
	due := l.due
	l.mu.Unlock()
	shown := len(due)
	for shown > seen && !bytes.Contains(text, []byte(leaderName(shown-1))) {
		shown--
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, at := range due[seen:shown] {
		l.delays = append(l.delays, time.Since(at))
	}
	return shown
}

func (l *leaders) takeDelays() (sorted []time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	sorted, l.delays = l.delays, nil
	slices.Sort(sorted)
	return sorted
}
