export interface ServeConfig {
  port: number;
  host: string;
  data: string;
  database?: string;
  maxRooms: number;
  ipLimit: number;
  trustProxy: boolean;
}
