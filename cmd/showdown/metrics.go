package main

import (
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/showdown/showdown/pipeline"
)

// watchMetrics returns a handler that shows a job's progress to Prometheus.
func watchMetrics(config *pipeline.Config) http.Handler {
	var latest atomic.Pointer[pipeline.Progress]
	latest.Store(new(pipeline.Progress))
	draw := config.Progress
	config.Progress = func(p pipeline.Progress) {
		latest.Store(&p)
		if draw != nil {
			draw(p)
		}
	}
	return promhttp.HandlerFor(newRegistry(latest.Load), promhttp.HandlerOpts{DisableCompression: true})
}

// serveMetrics serves a job's metrics until stop is called.
func serveMetrics(address string, config *pipeline.Config) (stop func(), err error) {
	if _, err := net.ResolveTCPAddr("tcp", address); err != nil {
		return nil, usagef("--metrics-addr: %v", err)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--metrics-addr: %w", err)
	}
	config.Logger.Info().Stringer("address", listener.Addr()).Msg("serving metrics")
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", config.Metrics)
	guarded, err := pipeline.GuardHosts(listener.Addr(), config.AllowHost, routes)
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	if config.Listen == "" { // the job itself serves nothing
		config.AllowHost = nil
	}
	server := &http.Server{Handler: guarded, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it returns only once closed
	return func() { _ = server.Close() }, nil
}

func newRegistry(now func() *pipeline.Progress) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	metrics := promauto.With(registry)
	counter := func(name, help string, value func() int64) {
		metrics.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	counter("showdown_records_total", "Records read, good or bad.", func() int64 { return now().Records })
	counter("showdown_rejects_total", "Bad records skipped.", func() int64 { return now().Rejected })
	counter("showdown_late_total", "Records for windows that a live board no longer held.", func() int64 { return now().Late })
	metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: "showdown_files_set_aside", Help: "Files that a live board leaves out, because they cannot be read."},
		func() float64 { return float64(now().SetAside) })
	counter("showdown_spill_bytes_total", "Bytes of sorted runs written to disk.", func() int64 { return now().SpilledBytes })
	metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: "showdown_kafka_lag", Help: "Offsets of the input topics still to be read."},
		func() float64 { return float64(now().Lag) })
	counter("showdown_kafka_retries_total", "Requests to Kafka that failed and were sent again.", func() int64 { return now().Retries })
	flag := func(options prometheus.GaugeOpts, isSet func() bool) {
		metrics.NewGaugeFunc(options, func() float64 {
			if isSet() {
				return 1
			}
			return 0
		})
	}
	flag(prometheus.GaugeOpts{Name: "showdown_kafka_outage", Help: "1 while requests to Kafka are failing."}, func() bool { return now().Outage })
	for _, phase := range []string{"read", "select", "write"} {
		options := prometheus.GaugeOpts{Name: "showdown_phase", Help: "1 for the current phase.", ConstLabels: prometheus.Labels{"phase": phase}}
		flag(options, func() bool { return now().Phase == phase })
	}
	return registry
}
