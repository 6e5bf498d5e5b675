// All that the page's store needs of the database, as one module that it can load late.

export { liveQuery } from 'dexie';
export { database } from './database';
export { addDataset, newestDatasets } from './datasets';
export { bringBack, erase, eraseExpired, moveToDeleted, newestDeleted } from './deleted';
export {
  addDesign,
  adoptDrafts,
  newDesign,
  newestDesigns,
  renameDesign,
  reviseDesign,
} from './designs';
export { keptResults } from './kept-results';
export { lockedPlans, setPlan } from './plans';
export { addRun, loadRun, newestRuns, updateRun } from './runs';
export { StoredLog, storedEntries } from './stored-log';
