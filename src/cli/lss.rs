//! LiveSplit's file of splits. Both of its clocks get the ranked time.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::run_file::Millis;
use crate::store::{Bests, Fate, PastRun, date};
use crate::term::xml_text;

pub struct Lss<'a> {
    pub category: String,
    /// Of the longest way to win.
    pub names: &'a [String],
    /// The oldest first.
    pub attempts: Vec<&'a PastRun>,
}

fn clocks(time: Option<Millis>) -> String {
    let written = |Millis(ms): Millis| {
        format!("{:02}:{:02}:{:02}.{:03}0000", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
    };
    time.map(written).map_or(String::new(), |time| format!("<RealTime>{time}</RealTime><GameTime>{time}</GameTime>"))
}

impl Lss<'_> {
    /// The personal best is the attempt that got furthest, and of those the fastest. A level that it did not finish
    /// has a segment with no time, unless it left by the way out.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (attempts, bests) = (|| (1..).zip(&self.attempts), Bests::among(&self.attempts));
        let furthest = self.attempts.iter().max_by_key(|run| (run.splits.len(), Reverse(run.splits.last())));
        let count = furthest.filter(|run| run.fate == Fate::Escaped).map_or(self.names.len(), |run| run.splits.len());
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Run version=\"1.7.0\">\n  <GameIcon />")?;
        writeln!(out, "  <GameName>Crowfoot</GameName>\n  <CategoryName>{}</CategoryName>", xml_text(&self.category))?;
        writeln!(out, "  <Offset>00:00:00</Offset>\n  <AttemptCount>{}</AttemptCount>", self.attempts.len())?;
        writeln!(out, "  <AttemptHistory>")?;
        for (id, run) in attempts() {
            let [started, ended] =
                [0, run.wall.0 / 1000].map(|after| date(run.header.started.saturating_add(after), "%m/%d/%Y %H:%M:%S"));
            let dates =
                format!(r#" started="{started}" isStartedSynced="False" ended="{ended}" isEndedSynced="False""#);
            // A bot's run has no date.
            let dates = if run.header.started == 0 { "" } else { &dates };
            let time = (run.fate.is_a_win() && run.splits.len() >= count).then_some(run.time);
            writeln!(out, "    <Attempt id=\"{id}\"{dates}>{}</Attempt>", clocks(time))?;
        }
        writeln!(out, "  </AttemptHistory>\n  <Segments>")?;
        for (split, name) in self.names.iter().enumerate().take(count) {
            let [time, best] = [&bests.splits, &bests.segments].map(|times| clocks(times.get(split).copied()));
            writeln!(out, "    <Segment>\n      <Name>{}</Name>\n      <Icon />", xml_text(name))?;
            writeln!(out, "      <SplitTimes><SplitTime name=\"Personal Best\">{time}</SplitTime></SplitTimes>")?;
            writeln!(out, "      <BestSegmentTime>{best}</BestSegmentTime>\n      <SegmentHistory>")?;
            for (id, segment) in attempts().filter_map(|(id, run)| Some((id, run.segments().nth(split)?))) {
                writeln!(out, "        <Time id=\"{id}\">{}</Time>", clocks(Some(segment)))?;
            }
            writeln!(out, "      </SegmentHistory>\n    </Segment>")?;
        }
        writeln!(out, "  </Segments>\n  <AutoSplitterSettings />\n</Run>")
    }
}
