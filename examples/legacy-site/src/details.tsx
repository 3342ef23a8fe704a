// A lazy chunk: it and its stylesheet load when a programme is first chosen.
import { addMinutes, format, formatDuration, intervalToDuration } from "date-fns";
import type { Programme } from "./schedule";
import "./details.css";

export function Details({ title, start, minutes, tags }: Programme) {
  const end = addMinutes(start, minutes);
  return (
    <section id="details">
      <h2>{title}</h2>
      <p>
        {format(start, "EEEE HH:mm")}, {formatDuration(intervalToDuration({ start, end }))}
        {tags?.includes("repeat") && " (repeat)"}
      </p>
    </section>
  );
}
