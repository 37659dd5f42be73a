//! Orders a dependency graph so that providers come before their users.

use crate::sort::sort_by_number;

/// Groups the nodes `0..needs.len()` into cycles, and lists each group after those that it needs.
///
/// A node outside any cycle is a group of one. Lower nodes come first wherever the graph leaves a
/// choice. This is Tarjan's algorithm with a stack of its own, so it is linear at any depth.
pub(crate) fn providers_first(needs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const PLACED: usize = usize::MAX;
    // For an open node: the lowest height in `open` that it is known to reach.
    let mut low = vec![UNSEEN; needs.len()];
    let (mut groups, mut open, mut path) = (Vec::new(), Vec::new(), Vec::new());

    for start in 0..needs.len() {
        let mut entering = (low[start] == UNSEEN).then_some(start);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                low[node] = open.len();
                path.push((node, open.len(), 0));
            }
            let Some((node, height, edge)) = path.last_mut() else { break };
            match needs[*node].get(*edge) {
                Some(&next) if low[next] == UNSEEN => entering = Some(next),
                Some(&next) => {
                    low[*node] = low[*node].min(low[next]);
                    *edge += 1;
                }
                None => {
                    if low[*node] == *height {
                        let mut group = open.split_off(*height - 1);
                        group.iter().for_each(|&member| low[member] = PLACED);
                        sort_by_number(&mut group, |&index| index as u64);
                        groups.push(group);
                    }
                    path.pop();
                }
            }
        }
    }
    groups
}

/// A path from the lowest node of a cyclic group back to it, without the repeated end.
pub(crate) fn cycle_through(group: &[usize], needs: &[Vec<usize>]) -> Vec<usize> {
    let mut path = vec![group[0]];
    loop {
        let from = path[path.len() - 1];
        let next = needs[from].iter().find(|next| group.binary_search(next).is_ok());
        let &next = next.expect("each node of a cycle needs another");
        match path.iter().position(|&node| node == next) {
            Some(start) => return path.split_off(start),
            None => path.push(next),
        }
    }
}
