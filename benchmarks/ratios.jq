# Turns frond-bench's JSON into a Markdown table for each area.

def nanoseconds: .real_time * {ns: 1, us: 1e3, ms: 1e6, s: 1e9}[.time_unit];
def median: sort | .[length / 2 | floor];
def rounded: . * 100 | round / 100;
def duration:
  if . < 1e3 then "\(rounded) ns"
  elif . < 1e6 then "\(. / 1e3 | rounded) us"
  else "\(. / 1e6 | rounded) ms" end;
def side($name): map(select(.side == $name).time) | median;

[.benchmarks[]
 | if .error_occurred then error("\(.name): \(.error_message)") else . end
 | select(.run_type == "iteration")
 | {time: nanoseconds}
   + (.run_name | capture("^(?<area>[^/]+)/(?<case>.+)/(?<side>frond|peer)(/|$)"))]
| group_by(.area)[]
| .[0].area as $area
| group_by(.case)
| map({case: .[0].case, frond: side("frond"), peer: side("peer")}
      | select(.frond and .peer) | .ratio = .peer / .frond)
| select(length > 0)
| "| \($area) | Frond | Peer | Ratio |", "|---|---|---|---|",
  (.[] | "| \(.case) | \(.frond | duration) | \(.peer | duration) | \(.ratio | rounded)x |"),
  "| Geometric mean | | | \(map(.ratio | log) | add / length | exp | rounded)x |", ""
