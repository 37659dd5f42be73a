//! The graph of types in two diagram languages. Nodes are numbered, so a name is only ever a label.

use std::fmt;

use super::escape;
use super::graph::{Graph, Role};

pub(super) struct Mermaid<'a>(pub &'a Graph);

impl fmt::Display for Mermaid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR")?;
        for (index, node) in self.0.nodes.iter().enumerate() {
            let (open, close) = match node.role {
                Role::Manager => ("[[", "]]"),
                Role::Behavior => ("[", "]"),
                Role::Other => ("([", "])"),
            };
            writeln!(f, "    t{index}{open}{}{close}", escape::mermaid(&node.label))?;
        }
        for edge in &self.0.edges {
            let arrow = if edge.is_provision { "-.->" } else { "-->" };
            let label = escape::mermaid(&edge.label);
            writeln!(f, "    t{} {arrow}|{label}| t{}", edge.from, edge.to)?;
        }
        Ok(())
    }
}

pub(super) struct Dot<'a>(pub &'a Graph);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph types {{\n    rankdir=LR")?;
        writeln!(f, "    node [fontname=Helvetica]\n    edge [fontname=Helvetica, fontsize=10]")?;
        for (index, node) in self.0.nodes.iter().enumerate() {
            let shape = match node.role {
                Role::Manager => "box, peripheries=2",
                Role::Behavior => "box",
                Role::Other => "ellipse",
            };
            writeln!(f, "    t{index} [label={}, shape={shape}]", escape::dot(&node.label))?;
        }
        for edge in &self.0.edges {
            let style = if edge.is_provision { ", style=dashed" } else { "" };
            let label = escape::dot(&edge.label);
            writeln!(f, "    t{} -> t{} [label={label}{style}]", edge.from, edge.to)?;
        }
        writeln!(f, "}}")
    }
}
