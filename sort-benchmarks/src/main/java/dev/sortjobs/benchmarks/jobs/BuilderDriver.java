package dev.sortjobs.benchmarks.jobs;

final class BuilderDriver {}
