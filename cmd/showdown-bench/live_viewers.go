//go:build unix

package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

var viewerClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: liveViewers}}

func request(ctx context.Context, url string) (io.ReadCloser, error) {
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	reply, err := viewerClient.Do(get)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		_ = reply.Body.Close()
		return nil, fmt.Errorf("%s: %s", url, reply.Status)
	}
	return reply.Body, nil
}

func fetch(ctx context.Context, url string) ([]byte, error) {
	body, err := request(ctx, url)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(body)
}

// watch acts as one viewer. It takes all rows as events, or polls as a browser does.
func watch(ctx context.Context, url string, browser bool, leaders *leaders) error {
	if browser {
		err := watchPage(ctx, url, leaders)
		return cmp.Or(ctx.Err(), fmt.Errorf("a viewer: %w", err))
	}
	body, err := request(ctx, url+"events")
	if err != nil {
		return err
	}
	defer body.Close()
	events, seen := bufio.NewReaderSize(body, 2<<20), 0
	for err == nil {
		var text []byte
		text, err = events.ReadSlice('\n')
		seen = leaders.look(text, seen)
	}
	return cmp.Or(ctx.Err(), fmt.Errorf("a viewer: %w", err))
}

// watchPage asks for the status as often as the page's script does, and fetches the page after a change.
func watchPage(ctx context.Context, url string, leaders *leaders) error {
	var shown, latest struct{ Version int64 }
	for seen := 0; ; time.Sleep(500 * time.Millisecond) {
		text, err := fetch(ctx, url+"status")
		if err == nil {
			err = json.Unmarshal(text, &latest)
		}
		if err == nil && latest != shown {
			text, err = fetch(ctx, url)
			shown, seen = latest, leaders.look(text, seen)
		}
		if err != nil {
			return err
		}
	}
}

// reportLive prints a row of a Markdown table for each tenth of the time.
func reportLive(ctx context.Context, url string, length time.Duration, leaders *leaders) error {
	fmt.Println("| After | Records a second | Median delay | Longest delay | Memory | Processor time |\n| ---: | ---: | ---: | ---: | ---: | ---: |")
	start := time.Now()
	for tenth := range time.Duration(10) {
		select {
		case <-time.After(time.Until(start.Add((tenth + 1) * length / 10))):
		case <-ctx.Done():
			return ctx.Err()
		}
		metrics, err := fetch(ctx, url+"metrics")
		if err != nil {
			return err
		}
		elapsed, delays := time.Since(start), leaders.takeDelays()
		if len(delays) == 0 {
			return fmt.Errorf("no viewer saw a new leader in %v", length/10)
		}
		fmt.Printf("| %v | %.0f | %.2f s | %.2f s | %.0f MiB | %.0f s |\n", elapsed.Round(time.Second),
			metric(metrics, "showdown_records_total")/elapsed.Seconds(), delays[len(delays)/2].Seconds(), delays[len(delays)-1].Seconds(),
			metric(metrics, "process_resident_memory_bytes")/(1<<20), metric(metrics, "process_cpu_seconds_total"))
	}
	return nil
}

// metric returns 0 for a metric that is missing.
func metric(metrics []byte, name string) (value float64) {
	if line := regexp.MustCompile(`(?m)^` + name + ` (\S+)`).FindSubmatch(metrics); line != nil {
		value, _ = strconv.ParseFloat(string(line[1]), 64)
	}
	return value
}
