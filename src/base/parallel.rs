//! Sharing a large match's work among the cores, through Bevy's task pool.
//!
//! Each piece of work writes only to what it is given, so the result is the same on any number of threads.

use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryItem};
use bevy_tasks::{ComputeTaskPool, ParallelSlice, TaskPool, TaskPoolBuilder};

/// With fewer units than this, waking a thread costs more than it saves.
const LARGE: usize = 4000;
/// Some stretches of a list cost more than others, so each thread takes several.
const BATCHES_PER_THREAD: usize = 4;

/// Sets the number of threads, unless the pool has been used already. By default there is one to a core.
pub fn use_threads(threads: usize) {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());
}

fn pool_for(units: usize) -> Option<&'static TaskPool> {
    (units >= LARGE).then(|| &**ComputeTaskPool::get_or_init(TaskPool::default)).filter(|pool| pool.thread_num() > 1)
}

#[inline]
pub fn for_each<'s, D: IterQueryData>(
    query: &mut Query<'_, 's, D>,
    work: impl for<'w> Fn(QueryItem<'w, 's, D>) + Send + Sync + Clone,
) {
    if pool_for(query.count()).is_some() {
        let batches = BatchingStrategy::new().batches_per_thread(BATCHES_PER_THREAD);
        query.par_iter_mut().batching_strategy(batches).for_each(work);
    } else {
        query.iter_mut().for_each(work);
    }
}

/// One task for each item, such as a team, in a match of so many units.
pub fn for_each_of<T: Send>(items: impl Iterator<Item = T>, units: usize, work: impl Fn(T) + Sync) {
    let work = &work;
    match pool_for(units) {
        Some(pool) => _ = pool.scope(|scope| items.for_each(|item| scope.spawn(async move { work(item) }))),
        None => items.for_each(work),
    }
}

/// In the order of the items, for a match of so many units.
pub fn map<T: Sync, R: Send + 'static>(items: &[T], units: usize, work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
    let of_all = |items: &[T]| items.iter().map(&work).collect::<Vec<R>>();
    let Some(pool) = pool_for(units) else { return of_all(items) };
    let batch = items.len().div_ceil(BATCHES_PER_THREAD * pool.thread_num()).max(1);
    items.par_chunk_map(pool, batch, |_, batch| of_all(batch)).into_iter().flatten().collect()
}
